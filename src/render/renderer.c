#include "render/renderer.h"

#include "render/unread.h"

Term *render_input(Render *render, const char *path)
{
    return term_at(render->inputs, path);
}

void render_output(Render *render, const char *name, const Term *term)
{
    VEC_PUSH(render->arena, &render->outputs, (ValueEntry){name, term->value});
}

Term *render_pending(Render *render, const Type *type)
{
    return term_of(render->arena, value_pending(render->arena, type, render->result->address));
}

Term *render_live(Render *render, Reading live, const char *path, Term *otherwise)
{
    if (live.state != READ_PRESENT)
        return render_pending(render, otherwise->value->type);
    const json_t *json = json_at(live.body, path);
    return json ? term_json(render->arena, json) : otherwise;
}

/* The input that is to blame for `term` being unknown. */
static const char *unknown_input(const Term *term)
{
    if (term->input)
        return term->input;
    VEC_EACH(source, &term->sources) {
        const char *input = (*source)->value->unknown ? unknown_input(*source) : NULL;
        if (input)
            return input;
    }
    return NULL;
}

void render_unlisted(Render *render, Term *term)
{
    Rendered *result = render->result;
    const Unknown *unknown = term_use(term)->value->unknown;
    if (unknown && (!result->unlisted || unknown->cause > result->unlisted->cause)) {
        result->unlisted = unknown;
        result->unlisted_input = unknown_input(term);
    }
}
