#include "render/grant.h"

#include "resource/lookup.h"

Resource *grant_on_project(Draft draft, Term *project, Term *role, Term *member)
{
    draft_put(draft, "role", role, AS_TEXT);
    draft_put(draft, "member", member, AS_TEXT);
    draft_identify(draft, term_format("projects/% % %", TERMS(project, role, member)));
    return draft_finish(draft);
}

Term *grant_fleet_agent(Draft draft, Term *project)
{
    Render *render = draft.render;
    draft_identify(
        draft, term_format("projects/%/services/gkehub.googleapis.com/identity", TERMS(project)));

    Term *number = term_derive(NULL, TERMS(project));
    if (draft_finish(draft) && term_string(project)) {
        Reading live = lookup_project(render->arena, render->world, term_string(project));
        number = render_live(render, live, "projectNumber", term_text(render->arena, NULL));
        number = term_derive(number->value, TERMS(project));
    }
    return term_format("serviceAccount:service-%@gcp-sa-gkehub.iam.gserviceaccount.com",
                       TERMS(number));
}
