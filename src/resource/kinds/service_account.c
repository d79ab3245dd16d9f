#include <string.h>

#include "resource/calls.h"
#include "resource/compare.h"
#include "resource/kinds.h"
#include "resource/kinds/grant.h"

static const Field fields[] = {
    {"displayName", IMPACT_IN_PLACE},
    {"description", IMPACT_IN_PLACE},
    {0},
};

static const char *listed_id(Arena *arena, const Request *request, const json_t *account)
{
    (void)arena;
    (void)request;
    return json_text_at(account, "email");
}

/* IAM can answer 403 for an account that is not there. The project's list tells the two apart. */
static Reading read_account(Arena *arena, World *world, const Resource *account)
{
    Reading reading = world_read(world, call_locate(arena, account));
    if (reading.status != 403 || reading.project)
        return reading;
    Request list =
        call_to(arena, account, "GET", id_collection(arena, account->id), "?pageSize=100", NULL);
    Reading listed =
        world_read_item(world, list, "accounts", listed_id, text_last_part(account->id, '/'));
    return listed.state == READ_ABSENT || listed.state == READ_UNREAD ? listed : reading;
}

static void create(Arena *arena, Change *change)
{
    const char *email = text_last_part(change->id, '/');
    json_t *body = json_build(arena, "{ss%sO}", "accountId", email, strcspn(email, "@"),
                              "serviceAccount", change->wanted->body);
    step_create(arena, change, change->entry,
                call_to(arena, change->wanted, "POST", id_collection(arena, change->id), "", body));
}

static void update(Arena *arena, Change *change)
{
    json_t *body = json_build(arena, "{sOss}", "serviceAccount",
                              differences_apply(arena, change->kind, &change->differences, NULL),
                              "updateMask", update_mask(arena, &change->differences));
    step_update(arena, change, change->differences,
                call_to(arena, change->wanted, "PATCH", change->id, "", body));
}

/* A grant to a deleted account is dead, even if the name is used again. */
static void contents(Arena *arena, World *world, const Owned *account, const json_t *live,
                     Contents *contents)
{
    const char *member = text_format(arena, "serviceAccount:%s", text_last_part(account->id, '/'));
    (void)live;
    grant_add_contents(arena, world, &service_account_grant_kind, account->id, NULL, contents);
    grant_add_contents(arena, world, &project_grant_kind,
                       id_through(arena, account->id, "projects"), member, contents);
}

static const BlockRow arguments[] = {
    {"account_id", .use = BLOCK_READ, .required = true},
    {"create_ignore_already_exists", .use = BLOCK_READ}, /* `adopt` takes over one that exists */
    {"description", "description"},
    {"disabled", .use = BLOCK_UNSENT},
    {"display_name", "displayName"},
    BLOCK_PROJECT,
    {0},
};

const Kind service_account_kind = {
    .type = "google_service_account",
    .noun = "service account",
    .api = API_IAM,
    .pattern = "projects/{project}/serviceAccounts/{account_id}@*",
    .state_id = "projects/{project}/serviceAccounts/{email}",
    .arguments = arguments,
    .derived =
        WORDS("project", "{@project}", "email", "{account_id}@{project}.iam.gserviceaccount.com",
              "member", "serviceAccount:{email}", "name",
              "projects/{project}/serviceAccounts/{email}", "id", "{name}"),
    .computed = WORDS("unique_id", "uniqueId"),
    .permission = "iam.serviceAccounts",
    .flags = KIND_GUARDED,
    .rank = RANK_FOUNDATION,
    .fields = fields,
    .contents = contents,
    .read = read_account,
    .create = create,
    .update = update,
    .destroy = destroy_by_id,
};
