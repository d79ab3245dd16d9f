#include "online/identity.h"

#include <stdlib.h>

static const Value *known_argument(Diags *diags, const ProviderConfig *provider, const char *name)
{
    const Value *value = provider_argument(provider, name);
    if (!value || !value->unknown)
        return value;
    const char *address = value->unknown->address;
    if (value->unknown->cause == UNKNOWN_FAILED)
        return NULL;
    if (text_starts(address, "var."))
        diag_error(diags, value->range, "missing-value", "A value is missing",
                   "The google provider's %s needs %s. Supply it with:\n  -var '%s=VALUE'", name,
                   address, text_after(address, "var."));
    else
        diag_warning(diags, value->range, "provider-identity", "A provider setting is passed over",
                     "The google provider's %s needs %s, which only Terraform can work out, so "
                     "gkeform goes on without it. To act as a service account, set "
                     "GOOGLE_IMPERSONATE_SERVICE_ACCOUNT.",
                     name, address ? address : "a value");
    return NULL;
}

static const char *text_of(Arena *arena, const Value *value)
{
    return value && !text_empty(value->text) ? text_copy(arena, value->text) : NULL;
}

static Strings texts_of(Arena *arena, const Value *value)
{
    Strings texts = {0};
    for (size_t i = 0; value && i < value->count; i++)
        if (value->items[i]->text)
            VEC_PUSH(arena, &texts, text_copy(arena, value->items[i]->text));
    return texts;
}

static CredentialSettings settings_of(Arena *arena, Diags *diags, const ProviderConfig *provider)
{
    const Value *override = known_argument(diags, provider, "user_project_override");
    return (CredentialSettings){
        .access_token = text_of(arena, known_argument(diags, provider, "access_token")),
        .credentials = text_of(arena, known_argument(diags, provider, "credentials")),
        .impersonate_service_account =
            text_of(arena, known_argument(diags, provider, "impersonate_service_account")),
        .impersonate_delegates = texts_of(
            arena, known_argument(diags, provider, "impersonate_service_account_delegates")),
        .billing_project = text_of(arena, known_argument(diags, provider, "billing_project")),
        .user_project_override =
            override && (override->boolean || text_equal(override->text, "true")),
    };
}

static bool same_identity(const CredentialSettings *a, const CredentialSettings *b)
{
    return text_equal(a->access_token, b->access_token) &&
           text_equal(a->credentials, b->credentials) &&
           text_equal(a->impersonate_service_account, b->impersonate_service_account);
}

/* The beta variants use google-beta, where the files configure it. */
static const ProviderConfig *provider_of(const Wanted *wanted, const Call *call)
{
    const Variant *variant = catalog_variant(wanted->project->catalog, call->variant);
    const ProviderConfig *provider = call_provider(call, variant_provider(variant));
    return provider_declaration(provider) ? provider : call_provider(call, "google");
}

CredentialSettings identity_of_provider(Arena *arena, Diags *diags, Wanted *wanted)
{
    if (wanted->call_count == 0)
        return settings_of(arena, diags, evaluation_provider(wanted->evaluation, "google"));
    const ProviderConfig *first = provider_of(wanted, wanted->calls[0]);
    CredentialSettings settings = settings_of(arena, diags, first);
    for (size_t i = 1; i < wanted->call_count; i++) {
        const ProviderConfig *provider = provider_of(wanted, wanted->calls[i]);
        CredentialSettings other =
            provider == first ? settings : settings_of(wanted->arena, diags, provider);
        if (!same_identity(&settings, &other))
            diag_warning(diags, wanted->calls[i]->range, "provider-identity",
                         "One identity serves the whole run",
                         "%s has a provider with other credentials than %s. gkeform uses the "
                         "latter's for both.",
                         wanted->calls[i]->address, wanted->calls[0]->address);
    }
    return settings;
}

static const char *backend_setting(const Backend *backend, const char *name, const char *variable)
{
    const char *text = backend_string(backend, name);
    text = text_empty(text) && variable ? getenv(variable) : text;
    return text_empty(text) ? NULL : text;
}

Client *identity_for_backend(Online *online, const CredentialSettings *provider, Client *usual)
{
    const Backend *backend = config_backend(online->project->config);
    if (!text_equal(backend->type, "gcs"))
        return usual;
    CredentialSettings settings = {
        .access_token = backend_setting(backend, "access_token", NULL),
        .credentials = backend_setting(backend, "credentials", "GOOGLE_BACKEND_CREDENTIALS"),
        .impersonate_service_account = backend_setting(
            backend, "impersonate_service_account", "GOOGLE_BACKEND_IMPERSONATE_SERVICE_ACCOUNT"),
        .impersonate_delegates = texts_of(
            online->arena, value_get(backend->settings, "impersonate_service_account_delegates")),
    };
    if (same_identity(&settings, provider))
        return usual;
    /* Where only the provider names credentials and there are no others, they serve both. */
    bool own = !same_identity(&settings, &(CredentialSettings){0});
    Diags unheard = {.arena = online->arena};
    Credentials *credentials =
        credentials_open(online->arena, own ? online->diags : &unheard, &settings);
    if (!credentials)
        return own ? NULL : usual;
    return client_new(online->arena, credentials, NULL);
}
