/* A project's service accounts, grants and APIs. */
#include "render/plain/plain.h"

#include "render/cluster/cluster.h"
#include "resource/kinds/grant.h"
#include "resource/lookup.h"

static bool start(Plain *plain, Render *render)
{
    if (!block_start(plain, render))
        return false;
    block_locate(plain);
    block_put_rows(plain);
    return true;
}

void render_service_account(Render *render)
{
    Plain plain;
    if (!start(&plain, render))
        return;
    Term *email = term_format(
        "%%", TERMS(render_input(render, "account_id"), cluster_account_domain(plain.project)));
    Term *id = term_format("projects/%/serviceAccounts/%", TERMS(plain.project, email));
    draft_identify(plain.draft, term_derive(id->value, TERMS(email, id)));
    render_output(render, "email", email);
    render_output(render, "id", id);
    render_output(render, "member", term_format("serviceAccount:%", TERMS(email)));
    render_output(render, "name", id);
    block_finish(&plain);
}

/* A grant whose condition differs only where ignore_changes says so is still the recorded one. */
static void keep_ignored_condition(Render *render, Resource *grant)
{
    const RenderContext *context = render->context;
    if (!grant->lifecycle.ignored.count || !grant->id || !context->recorded_at)
        return;
    const Owned *old = context->recorded_at(context->data, grant->kind, grant->address);
    if (!old || !text_equal(grant_without_digest(render->arena, old->id), grant->id))
        return;
    Resource same = *grant;
    same.id = old->id;
    if (lookup_lasting(render->arena, render->world, &same).state != READ_ABSENT)
        grant->id = text_copy(render->arena, old->id);
}

void render_project_grant(Render *render)
{
    Plain plain;
    if (!start(&plain, render))
        return;
    Term *id = term_format("projects/% % %", TERMS(plain.project, render_input(render, "role"),
                                                   render_input(render, "member")));
    Term *title = term_member(block_nested(render, "condition"), "title");
    draft_identify(plain.draft, term_choose(title, term_format("% %", TERMS(id, title)), id));
    keep_ignored_condition(render, plain.draft.resource);
    block_finish(&plain);
}

/* Disabling an API can delete what was made with it, so that happens only when it is asked for. */
void render_project_service(Render *render)
{
    Plain plain;
    if (!plain_start(&plain, render))
        return;
    plain.draft.resource->lifecycle.abandon |=
        !term_holds(term_equals(render_input(render, "disable_on_destroy"), "true"));
    block_finish(&plain);
}
