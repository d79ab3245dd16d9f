/*
 * The agent's token: a secret that the bastion keeps, or one that exists already.
 */
#include "base/codec.h"
#include "render/bastion/parts.h"
#include "resource/kinds.h"
#include "resource/lookup.h"

/* Stores the token, and returns the version that holds it. */
static Reading store_token(Render *render, const Bastion *bastion, const char *secret, Term *token)
{
    Arena *arena = render->arena;
    Draft holder =
        bastion_part(render, &secret_kind, "google_secret_manager_secret.agent_token", NULL);
    holder.resource->id = secret;
    /* An organization that limits the locations of resources refuses automatic replication. */
    holder.resource->body =
        json_build(arena, "{s:{s:{s:[{s:s}]}}, s:{s:s}}", "replication", "userManaged", "replicas",
                   "location", bastion->region, "labels", "bastion", bastion->name);
    draft_finish(holder);

    /* A token read from a file ends in a line feed, which is no part of it. */
    const char *data = base64_encode(arena, bytes_of(text_trim(arena, term_string(token))));
    Draft version = bastion_part(render, &secret_version_kind,
                                 "google_secret_manager_secret_version.agent_token", NULL);
    version.resource->id = text_format(arena, "%s/versions/latest", secret);
    draft_put(version, "payload.data",
              term_derive(value_mark(arena, value_string(arena, data), true), TERMS(token)),
              AS_TEXT);
    draft_finish(version);
    return lookup_lasting(arena, render->world, version.resource);
}

/* Reads which version an existing secret has now, and never its payload. */
static Reading find_token(Render *render, const char *secret, Term *given)
{
    Arena *arena = render->arena;
    const char *number = id_part(arena, term_string(given), "versions");
    const char *path = text_format(arena, "/v1/projects/%s/secrets/%s/versions/%s",
                                   url_escape(arena, id_part(arena, secret, "projects")),
                                   url_escape(arena, text_last_part(secret, '/')),
                                   url_escape(arena, number ? number : "latest"));
    Reading version = world_read(render->world, (Request){API_SECRET_MANAGER, "GET", path});
    if (version.state == READ_ABSENT || version.state == READ_REFUSED) {
        Diag *diag =
            diag_error(render->context->diags, given->range, "bastion-secret",
                       "Cannot find the agent's token", "%s: %s", secret,
                       version.problem ? version.problem
                                       : "there is no such secret, or it has no such version.");
        diag->secret =
            !text_contains(term_string(given), "/"); /* it may be the token itself, misplaced */
        diag_name_input(render->context->diags, diag, "tfc_agent_secret");
    }
    const char *state = json_text_at(version.body, "state");
    if (text_in(state, WORDS("DISABLED", "DESTROYED")))
        diag_warning(render->context->diags, given->range, "bastion-secret",
                     "The agent's token cannot be read",
                     "Version %s of %s is %s, so the agent cannot start with it. Add a version.",
                     text_last_part(json_text_at(version.body, "name"), '/'), secret,
                     text_lower(arena, state));
    return version;
}

Term *bastion_render_token(Render *render, const Bastion *bastion)
{
    Arena *arena = render->arena;
    Term *token = bastion_setting(render, "tfc_agent_token");
    Term *existing = bastion_setting(render, "tfc_agent_secret");
    const char *name = term_holds(token) ? text_format(arena, "%s-tfc-agent-token", bastion->name)
                                         : term_string(existing);
    const char *secret = text_starts(name, "projects/") ? id_through(arena, name, "secrets") : NULL;
    secret = secret ? secret : text_format(arena, "projects/%s/secrets/%s", bastion->project, name);

    Reading version = term_holds(token) ? store_token(render, bastion, secret, token)
                                        : find_token(render, secret, term_use(existing));
    bastion_grant_secret(render, bastion, secret);
    const char *number = text_last_part(json_text_at(version.body, "name"), '/');
    return number ? bastion_text(render, "%s/versions/%s", secret, number)
                  : render_pending(render, &type_string);
}
