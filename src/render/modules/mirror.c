#include "render/modules/mirror.h"

#include <string.h>

#include "catalog/inputs_modules.h"
#include "render/cluster/cluster.h"
#include "render/names.h"
#include "render/scopes.h"
#include "resource/canonical.h"

static bool lacks_holder(Term *scope, const char *name)
{
    const char *dot = strrchr(name, '.');
    return dot &&
           term_at(scope, text_copy_n(scope->arena, name, (size_t)(dot - name)))->value->kind ==
               VALUE_NULL;
}

/* With a `holder`, only the rows of node_config, below that; without one, all the others. */
static void put_rows(Draft draft, const InputTable *table, Term *scope, const char *holder)
{
    for (const Input *listed = table->rows; listed->name; listed++) {
        if (text_starts(listed->name, "node_config.") != (holder != NULL) ||
            !input_applies(listed, draft.render->autopilot) || listed->group != GROUP_PLAIN)
            continue;
        Input row = *listed;
        if (row.no_effect) {
            term_overrule(term_at(scope, row.name), NULL, row.no_effect);
            continue;
        }
        if (lacks_holder(scope, row.name))
            row.fallback = row.initial = NULL;
        if (holder)
            row.field = text_format(scope->arena, "%s%s", holder, strchr(row.field, '.'));
        draft_put_row(draft, table, &row, scope, term_at(scope, row.name));
    }
}

void mirror_put_rows(Draft draft, const InputTable *table, Term *scope)
{
    put_rows(draft, table, scope, NULL);
}

void mirror_put_node_config(Draft draft, Term *scope, const char *holder)
{
    put_rows(draft, &gke_pool_inputs, scope, holder);
    Term *config = term_member(scope, "node_config");
    Term *scopes = term_member(config, "oauth_scopes");
    scopes = term_holds(scopes) ? scopes_in_full(scopes) : term_if_set(scopes);
    draft = draft_within(draft, holder);
    draft_put(draft, "oauthScopes",
              config->value->kind == VALUE_NULL ? cluster_create_only(scopes_of_gke(scope->arena))
                                                : scopes,
              AS_JSON);
    draft_put(draft, "sandboxConfig.type",
              name_rewritten(term_at(config, "sandbox_config.sandbox_type"), text_upper), AS_TEXT);
}

Term *mirror_setting(Render *render, const char *input, const char *const *names)
{
    Term *given = render_input(render, input);
    if (!term_holds(term_not(given)))
        return given;
    const Value *value = NULL;
    for (; render->call && *names && !value; names++)
        value = provider_argument(call_provider(render->call, "google-beta"), *names);
    if (!value)
        value = value_missing(render->arena, &type_string, NULL);
    return term_derive(value, TERMS(given));
}

static bool is_recorded(Render *render, const char *cluster)
{
    const char *id = canonical_name(render->arena, render->world, cluster);
    OwnedList recorded = world_owned_at(render->arena, render->world, HOLDER_RECORD, NULL);
    VEC_EACH(entry, &recorded)
        if (id && text_equal(id_through(render->arena, (*entry)->id, "clusters"), id))
            return true;
    return false;
}

Term *mirror_location(Render *render, Term *project, Term *cluster)
{
    Term *usual = mirror_setting(render, "location", WORDS("region", "zone"));
    Term *zone = mirror_setting(render, "location", WORDS("zone", "region"));
    if (usual == zone || (term_string(usual) && text_equal(term_string(usual), term_string(zone))))
        return usual;
    Term *id = name_cluster_id(project, zone, cluster);
    /* The record may hold it. */
    if (term_is_unknown(id))
        return term_derive(NULL, TERMS(usual, id));
    return is_recorded(render, term_string(id)) ? zone : usual;
}

Term *mirror_presence(Term *object)
{
    Term *apart = arena_copy(object->arena, object, sizeof *object);
    return term_if_set(term_not_null(apart));
}
