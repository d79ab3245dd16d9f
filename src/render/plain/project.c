/* A project's service accounts, grants and APIs. */
#include "render/plain/plain.h"

#include "render/block.h"
#include "render/cluster/cluster.h"
#include "resource/kinds.h"
#include "resource/kinds/grant.h"
#include "resource/lookup.h"

static const BlockRow account_rows[] = {
    {"account_id", .use = BLOCK_READ, .required = true},
    {"create_ignore_already_exists", .use = BLOCK_READ}, /* `adopt` takes over one that exists */
    {"description", "description"},
    {"disabled", .use = BLOCK_UNSENT},
    {"display_name", "displayName"},
    {"project", .use = BLOCK_READ},
    {0},
};

static const BlockRow condition_rows[] = {
    {"description", "description"},
    {"expression", "expression", .required = true},
    {"title", "title", .required = true},
    {0},
};

static const BlockRow grant_rows[] = {
    {"condition", "condition", .use = BLOCK_ONE, .rows = condition_rows},
    {"member", "member", .required = true},
    {"project", .use = BLOCK_READ},
    {"role", "role", .required = true},
    {0},
};

static const BlockRow service_rows[] = {
    {"check_if_service_has_usage_on_destroy", .use = BLOCK_UNSENT},
    {"disable_dependent_services", "disableDependentServices", AS_BOOL},
    {"disable_on_destroy", .use = BLOCK_READ},
    {"project", .use = BLOCK_READ},
    {"service", .use = BLOCK_READ, .required = true},
    {0},
};

static bool start(Plain *plain, Render *render, const Kind *kind, const BlockRow *rows)
{
    if (!block_start(plain, render, kind, rows))
        return false;
    block_locate(plain, false);
    block_put_rows(plain);
    return true;
}

void render_service_account(Render *render)
{
    Plain plain;
    if (!start(&plain, render, &service_account_kind, account_rows))
        return;
    Term *email = term_format(
        "%%", TERMS(render_input(render, "account_id"), cluster_account_domain(plain.project)));
    Term *id = term_format("projects/%/serviceAccounts/%", TERMS(plain.project, email));
    draft_identify(plain.draft, term_derive(id->value, TERMS(email, id)));
    render_output(render, "email", email);
    render_output(render, "id", id);
    render_output(render, "member", term_format("serviceAccount:%", TERMS(email)));
    render_output(render, "name", id);
    block_finish(&plain, WORDS("unique_id", "uniqueId"));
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
    if (!start(&plain, render, &project_grant_kind, grant_rows))
        return;
    Term *id = term_format("projects/% % %", TERMS(plain.project, render_input(render, "role"),
                                                   render_input(render, "member")));
    Term *title = term_member(block_nested(render, "condition"), "title");
    draft_identify(plain.draft, term_choose(title, term_format("% %", TERMS(id, title)), id));
    keep_ignored_condition(render, plain.draft.resource);
    block_finish(&plain, NULL);
}

/* Disabling an API can delete what was made with it, so that happens only when it is asked for. */
void render_project_service(Render *render)
{
    Plain plain;
    if (!start(&plain, render, &project_service_kind, service_rows))
        return;
    draft_identify(plain.draft, term_format("projects/%/services/%",
                                            TERMS(plain.project, render_input(render, "service"))));
    plain.draft.resource->lifecycle.abandon |=
        !term_holds(term_equals(render_input(render, "disable_on_destroy"), "true"));
    block_finish(&plain, NULL);
}
