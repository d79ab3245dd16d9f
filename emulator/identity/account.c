#include <string.h>

#include "emulator/core/places.h"
#include "emulator/identity/identity.h"

static const char domain[] = ".iam.gserviceaccount.com";

/* The project of a user-managed account, or NULL for any other address. */
static const char *project_of(Call *call, const char *email)
{
    const char *host = text_last_part(email, '@');
    if (host == email || !text_ends(host, domain) || text_starts(host, "gcp-sa-") ||
        tree_text_matches(email, "^service-[0-9]+@") || strchr(email, '/'))
        return NULL;
    return project_find(call, text_copy_n(call->arena, host, strlen(host) - strlen(domain)));
}

static const char *name_of(Call *call, const char *project, const char *email)
{
    return call_format(call, "projects/%s/serviceAccounts/%s", project, email);
}

static json_t *make(Call *call, const char *project, const char *email, const json_t *given)
{
    const char *id = call_format(call, "1%020lld", (long long)cloud_next_number(call->cloud));
    const char *name = name_of(call, project, email);
    json_t *account = json_build(
        call->arena, "{s:s,s:s,s:s,s:s,s:O*,s:s,s:O*,s:s}", "name", name, "projectId", project,
        "uniqueId", id, "email", email, "displayName", json_at(given, "displayName"), "etag",
        "MDEwMjE5MjA=", "description", json_at(given, "description"), "oauth2ClientId", id);
    store_put(call->cloud, name, account);
    return account;
}

bool account_seed(Call *call, const json_t *item)
{
    const char *email = tree_text_or(item, "", "");
    const char *project = project_of(call, email);
    if (!project)
        return call_refuse(call, "\"%s\" is not a service account of a project in the world.",
                           email);
    if (!store_get(call->cloud, name_of(call, project, email)))
        make(call, project, email, NULL);
    return true;
}

/* Counts this request against a new account's lag. */
static bool has_spread(json_t *account)
{
    int64_t lag = json_int_at(account, "_lag");
    if (lag > 0)
        json_put_int(account, "_lag", lag - 1);
    return account && lag <= 0;
}

bool account_usable(Call *call, const char *email)
{
    const char *project = project_of(call, email);
    if (!project)
        return true;
    const char *name = name_of(call, project, email);
    if (!store_get(call->cloud, name) && may_assume(call, name))
        make(call, project, email, NULL);
    return has_spread(store_get(call->cloud, name));
}

/* The account that the call names, by address or unique ID; else NULL, with an error. */
static json_t *find(Call *call)
{
    const char *id = text_last_part(call->name, '/');
    const char *project = call->project ? call->project : project_of(call, id);
    json_t *account = project ? store_get(call->cloud, name_of(call, project, id)) : NULL;

    if (!strchr(id, '@')) {
        json_t *all = store_search(call->arena, call->cloud, name_up(call->arena, call->name, 1));
        account = json_find(tree_values(call->arena, all), "uniqueId", id);
    }
    if (!account && json_is_true(cloud_world(call->cloud, "absent_accounts_denied")))
        return call_fail(call, PROBLEM_DENIED,
                         "Permission 'iam.serviceAccounts.get' denied on resource (or it may not "
                         "exist).");
    return has_spread(account) ? account
                               : call_fail(call, PROBLEM_NOT_FOUND, "Unknown service account");
}

static bool check_texts(Call *call, const json_t *given)
{
    if (strlen(tree_text_or(given, "displayName", "")) > 100 ||
        strlen(tree_text_or(given, "description", "")) > 256)
        return call_refuse(call,
                           "The display name is at most 100 bytes long, and the description 256.");
    return true;
}

static json_t *create(Call *call)
{
    const char *id = tree_text_or(call->body, "accountId", "");
    const json_t *given = json_at(call->body, "serviceAccount");

    if (!call->project || !name_is_label(id, 30) || strlen(id) < 6)
        return call_fail(
            call, PROBLEM_INVALID,
            "The account ID \"%s\" does not have 6 to 30 lowercase letters, digits and hyphens.",
            id);
    const char *email = call_format(call, "%s@%s%s", id, call->project, domain);
    if (store_get(call->cloud, name_of(call, call->project, email)))
        return call_fail(call, PROBLEM_EXISTS,
                         "Service account %s already exists within project projects/%s.", id,
                         call->project);
    if (!check_texts(call, given))
        return NULL;
    json_t *account = make(call, call->project, email, given);
    tree_set(account, "_lag", cloud_world(call->cloud, "account_lag"));
    return account;
}

static json_t *list(Call *call)
{
    return call_page(call, "accounts",
                     tree_values(call->arena, store_collection(call->cloud, call->name)));
}

/* The reply holds only the name and what was patched. */
static json_t *patch(Call *call)
{
    const char *mask = json_text_at(call->body, "updateMask");
    const json_t *given = json_at(call->body, "serviceAccount");
    json_t *account = find(call);

    if (!account || !check_texts(call, given))
        return NULL;
    if (!tree_text_matches(mask, "^((description|display_name|displayName)(,|$))+$"))
        return call_fail(call, PROBLEM_INVALID,
                         "The update mask must name description or display_name.");
    json_t *reply = json_build(call->arena, "{s:O}", "name", json_at(account, "name"));
    tree_set_masked(call->arena, account, given, mask);
    tree_set_masked(call->arena, reply, given, mask);
    return reply;
}

static json_t *delete (Call *call)
{
    const json_t *account = json_clone(call->arena, find(call));
    if (!account)
        return NULL;
    policies_forget(call, tree_text_or(account, "email", ""),
                    tree_text_or(account, "uniqueId", ""));
    store_remove(call->cloud, tree_text_or(account, "name", call->name));
    return json_new_object(call->arena);
}

static json_t *switch_use(Call *call)
{
    json_t *account = find(call);
    json_put(account, "disabled", text_equal(call->verb, "disable") ? json_true() : NULL);
    return account ? json_new_object(call->arena) : NULL;
}

static json_t *account_policy(Call *call)
{
    if (call->cloud->assume && call->writes)
        account_usable(call, text_last_part(call->name, '/'));
    const json_t *account = find(call);
    return account ? policy_answer(call, tree_text_or(account, "name", call->name)) : NULL;
}

#define ACCOUNTS "projects/*/serviceAccounts"

static const Route routes[] = {
    {"GET", ACCOUNTS, list, "iam.serviceAccounts.list"},
    {"POST", ACCOUNTS, create, "iam.serviceAccounts.create", "iam.CreateServiceAccountRequest"},
    {"GET", ACCOUNTS "/*", find, "iam.serviceAccounts.get"},
    {"PATCH", ACCOUNTS "/*", patch, "iam.serviceAccounts.update", "iam.PatchServiceAccountRequest"},
    {"DELETE", ACCOUNTS "/*", delete, "iam.serviceAccounts.delete"},
    {"POST", ACCOUNTS "/*:disable", switch_use, "iam.serviceAccounts.disable"},
    {"POST", ACCOUNTS "/*:enable", switch_use, "iam.serviceAccounts.enable"},
    {"POST", ACCOUNTS "/*:getIamPolicy", account_policy, "iam.serviceAccounts.getIamPolicy",
     .reads = true},
    {"POST", ACCOUNTS "/*:setIamPolicy", account_policy, "iam.serviceAccounts.setIamPolicy",
     "iam.SetIamPolicyRequest"},
    {"POST", ACCOUNTS "/*:testIamPermissions", account_policy, NULL,
     "iam.TestIamPermissionsRequest", .reads = true},
    {0},
};

const Service account_service = {"iam.googleapis.com", WORDS("/v1/"), routes};
