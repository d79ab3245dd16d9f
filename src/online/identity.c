#include "online/identity.h"

#include <stdlib.h>
#include <string.h>

#include "config/address.h"
#include "online/provider_settings.h"

/* A provider block, and the first thing that is sent through it. */
typedef struct ProviderUse {
    const ProviderConfig *provider;
    const char *address;
    Range range;
} ProviderUse;

typedef VEC(ProviderUse) ProviderUses;

static void add_use(Arena *arena, ProviderUses *uses, ProviderUse use)
{
    VEC_EACH(earlier, uses)
        if (earlier->provider == use.provider)
            return;
    VEC_PUSH(arena, uses, use);
}

/* The beta variants use google-beta, where the files configure it. */
static const ProviderConfig *provider_of_call(const Call *call)
{
    const Variant *variant = variant_named(call->variant);
    const ProviderConfig *provider = call_provider(call, variant_provider(variant));
    return provider_declaration(provider) ? provider : call_provider(call, "google");
}

/* Those of the calls, then those of the plain resources that gkeform manages. Never none. */
static ProviderUses providers_in_use(Wanted *wanted)
{
    ProviderUses uses = {0};
    for (size_t i = 0; i < wanted->call_count; i++) {
        const Call *call = wanted->calls[i];
        add_use(wanted->arena, &uses,
                (ProviderUse){provider_of_call(call), call->address, call->range});
    }
    Map plain = {0};
    for (size_t i = wanted->call_count; i < wanted->rendered.count; i++)
        if (!address_contains("bastion", wanted->rendered.items[i]->address))
            map_put(wanted->arena, &plain, wanted->rendered.items[i]->address, wanted);
    size_t count = 0;
    const ConfigResource *const *blocks =
        plain.entries.count ? evaluation_plain_resources(wanted->evaluation, &count) : NULL;
    for (size_t i = 0; i < count; i++)
        if (map_has(&plain, blocks[i]->address) && text_starts(blocks[i]->type, "google_"))
            add_use(wanted->arena, &uses,
                    (ProviderUse){config_resource_provider(blocks[i]), blocks[i]->address,
                                  blocks[i]->range});
    if (!uses.count)
        add_use(wanted->arena, &uses,
                (ProviderUse){evaluation_provider(wanted->evaluation, "google")});
    return uses;
}

static void read_external(const ProviderReader *reader, CredentialSettings *settings)
{
    const Value *blocks = provider_known(reader, "external_credentials");
    const Value *block =
        blocks && value_is_sequence(blocks) ? (blocks->count ? blocks->items[0] : NULL) : blocks;
    if (!block)
        return;
    const char *const *names = WORDS("audience", "service_account_email", "identity_token");
    const char *texts[3] = {0};
    for (size_t i = 0; names[i]; i++) {
        const Value *value = value_get(block, names[i]);
        texts[i] = text_copy(reader->arena, value ? value->text : NULL);
        if (text_empty(texts[i])) {
            diag_error(reader->diags, NO_RANGE, "provider-setting", "Invalid provider setting",
                       "The google provider's external_credentials needs %s.", names[i]);
            return;
        }
    }
    settings->external.audience = texts[0];
    settings->external.service_account_email = texts[1];
    settings->external.identity_token = texts[2];
}

/* All but the access token. */
static CredentialSettings read_credentials(const ProviderReader *reader)
{
    CredentialSettings settings = {.log = reader->log};
    settings.credentials = provider_text(reader, "credentials");
    settings.impersonate_service_account = provider_text(reader, "impersonate_service_account");
    settings.impersonate_delegates = provider_texts(
        reader->arena, provider_known(reader, "impersonate_service_account_delegates"));
    settings.scopes = provider_texts(reader->arena, provider_known(reader, "scopes"));
    read_external(reader, &settings);
    return settings;
}

/* Goes on from the account that `settings` ends with, if any, to `account`. */
static void impersonate_next(Arena *arena, CredentialSettings *settings, const Strings *delegates,
                             const char *account)
{
    if (!account)
        return;
    if (settings->impersonate_service_account)
        VEC_PUSH(arena, &settings->impersonate_delegates, settings->impersonate_service_account);
    VEC_EACH(delegate, delegates)
        VEC_PUSH(arena, &settings->impersonate_delegates, *delegate);
    settings->impersonate_service_account = account;
}

/* The google_service_account_access_token block of the root module that `token` waits for. */
static const Declaration *token_block(const Wanted *wanted, const Value *token)
{
    const char *address = token && token->unknown ? token->unknown->address : NULL;
    if (!address || !text_contains(address, ".google_service_account_access_token.") ||
        !text_ends(address, ".access_token"))
        return NULL;
    return module_find(
        config_root(wanted->project->config),
        text_copy_n(wanted->arena, address, strlen(address) - strlen(".access_token")));
}

static const Value *block_argument(Wanted *wanted, const Declaration *block, const char *name)
{
    const Attribute *attribute = body_attribute(block->body, name);
    return attribute ? evaluation_expression(wanted->evaluation, attribute->expr) : NULL;
}

/* Does what such a block does: acts as its account, with the credentials of its own provider. */
static bool impersonate_for_block(const ProviderReader *reader, Wanted *wanted,
                                  const Declaration *block, CredentialSettings *settings)
{
    const Value *target = block_argument(wanted, block, "target_service_account");
    const Attribute *chosen = body_attribute(block->body, "provider");
    const char *name = chosen ? address_from_expr(wanted->arena, chosen->expr) : NULL;
    ProviderReader inner = *reader;
    inner.provider = evaluation_provider(wanted->evaluation, name ? name : "google");
    if (!target || text_empty(target->text) || inner.provider == reader->provider)
        return false;
    CredentialSettings outer = *settings;
    Strings delegates = provider_texts(reader->arena, block_argument(wanted, block, "delegates"));
    *settings = read_credentials(&inner);
    settings->access_token = provider_text(&inner, "access_token");
    impersonate_next(reader->arena, settings, &delegates, text_copy(reader->arena, target->text));
    impersonate_next(reader->arena, settings, &outer.impersonate_delegates,
                     outer.impersonate_service_account);
    return true;
}

/* A token lives an hour, so one in Terraform's state is never good: evaluate it without that. */
static const ProviderConfig *without_state(Wanted *wanted, const ProviderConfig *provider)
{
    if (!wanted->project->state || !provider_argument(provider, "access_token"))
        return provider;
    Project *project = arena_copy(wanted->arena, wanted->project, sizeof *project);
    project->state = NULL;
    Evaluation *evaluation = wanted_start(wanted->arena, project, NULL)->evaluation;
    const Declaration *block = provider_declaration(provider);
    const ProviderConfig *same =
        evaluation_provider(evaluation, text_after(block->address, "provider."));
    size_t count = 0;
    const Call *const *calls =
        provider_declaration(same) == block ? NULL : evaluation_calls(evaluation, &count);
    for (size_t i = 0; i < count && provider_declaration(same) != block; i++)
        same = provider_of_call(calls[i]);
    return provider_declaration(same) == block ? same : provider;
}

static Identity read_identity(const ProviderReader *reader, Wanted *wanted)
{
    provider_report_arguments(reader);
    Identity identity = {read_credentials(reader), provider_client_settings(reader)};
    ProviderReader stateless = *reader;
    stateless.provider = without_state(wanted, reader->provider);
    const Declaration *block =
        token_block(wanted, provider_argument(stateless.provider, "access_token"));
    if (!block || !impersonate_for_block(reader, wanted, block, &identity.credentials))
        identity.credentials.access_token = provider_text(&stateless, "access_token");
    return identity;
}

static bool same_account(const CredentialSettings *a, const CredentialSettings *b)
{
    return text_equal(a->access_token, b->access_token) &&
           text_equal(a->credentials, b->credentials) &&
           text_equal(a->external.service_account_email, b->external.service_account_email) &&
           text_equal(a->impersonate_service_account, b->impersonate_service_account);
}

/* What differs, or NULL. */
static const char *difference(const Identity *a, const Identity *b)
{
    for (size_t api = 0; api < API_COUNT; api++)
        if (!text_equal(a->client.endpoints[api], b->client.endpoints[api]))
            return "other custom endpoints";
    if (!same_account(&a->credentials, &b->credentials))
        return "other credentials";
    if (!text_equal(a->client.quota_project, b->client.quota_project) ||
        a->client.quota_of_resource != b->client.quota_of_resource)
        return "another user_project_override or billing_project";
    return text_equal(a->client.request_reason, b->client.request_reason)
               ? NULL
               : "another request_reason";
}

Identity identity_of_provider(Online *online, Wanted *wanted)
{
    ProviderUses uses = providers_in_use(wanted);
    ProviderReader reader = {online->arena, online->diags, uses.items[0].provider, online->log};
    provider_report_environment(online->diags);
    Identity identity = read_identity(&reader, wanted);
    for (size_t i = 1; i < uses.count; i++) {
        reader.provider = uses.items[i].provider;
        Identity other = read_identity(&reader, wanted);
        const char *differs = difference(&identity, &other);
        if (differs)
            diag_warning(online->diags, uses.items[i].range, "provider-identity",
                         "One identity serves the whole run",
                         "%s has a provider with %s than %s. gkeform uses the latter's for both.",
                         uses.items[i].address, differs, uses.items[0].address);
    }
    identity.credentials.fs = online->options.project.config.fs;
    return identity;
}

/* The backend. */

static const char *backend_setting(const Backend *backend, const char *name,
                                   const char *const *variables)
{
    const char *text = name ? backend_string(backend, name) : NULL;
    for (; text_empty(text) && *variables; variables++)
        text = getenv(*variables);
    return text_empty(text) ? NULL : text;
}

/* NULL after an error. Unlike the provider, it lets a token in the environment beat its block. */
static Credentials *backend_credentials(Online *online, const Backend *backend,
                                        const CredentialSettings *provider)
{
    CredentialSettings settings = {
        .credentials = backend_setting(backend, "credentials", WORDS("GOOGLE_BACKEND_CREDENTIALS")),
        .impersonate_service_account =
            backend_setting(backend, "impersonate_service_account",
                            WORDS("GOOGLE_BACKEND_IMPERSONATE_SERVICE_ACCOUNT")),
        .impersonate_delegates = provider_texts(
            online->arena, value_get(backend->settings, "impersonate_service_account_delegates")),
        .log = online->log,
        .fs = online->options.project.config.fs,
    };
    settings.access_token = backend_setting(
        backend, "access_token", WORDS(settings.credentials ? "GOOGLE_OAUTH_ACCESS_TOKEN" : NULL));
    if (same_account(&settings, provider) && !provider->scopes.count)
        return online->credentials;
    if (!same_account(&settings, &(CredentialSettings){0}))
        return credentials_open(online->arena, online->diags, &settings);
    /* Where only the provider names credentials and there are no others, they serve both. */
    Credentials *usual =
        credentials_open(online->arena, &(Diags){.arena = online->arena}, &settings);
    return usual ? usual : online->credentials;
}

Client *identity_for_backend(Online *online, const Identity *provider, Client *usual)
{
    const Backend *backend = config_backend(online->project->config);
    if (!text_equal(backend->type, "gcs"))
        return usual;
    const char *name = "storage_custom_endpoint";
    const char *endpoint = backend_setting(
        backend, name,
        WORDS("GOOGLE_BACKEND_STORAGE_CUSTOM_ENDPOINT", "GOOGLE_STORAGE_CUSTOM_ENDPOINT"));
    ClientSettings settings = {
        .endpoints[API_STORAGE] =
            provider_checked_endpoint(online->diags, backend->range, name, endpoint),
        .quota_project = backend_setting(backend, NULL, WORDS("GOOGLE_CLOUD_QUOTA_PROJECT")),
        .log = online->log,
    };
    Credentials *credentials = backend_credentials(online, backend, &provider->credentials);
    return credentials && !diags_failed(online->diags)
               ? client_new(online->arena, credentials, &settings)
               : NULL;
}
