#include "config/eval/derived.h"

#include <string.h>

#include "config/address.h"
#include "config/eval/resource.h"
#include "lang/convert.h"

#define COMPUTE "https://www.googleapis.com/compute/v1/"

/*
 * {NAME} is another attribute of the same instance, {/NAME} its last part, and {@NAME} a setting of
 * its provider. A row gives nothing unless all its parts are there.
 */
static const struct {
    const char *type; /* with "data." where the row is only for the data source */
    const char *name;
    const char *pattern;
} rows[] = {
    {"data.google_client_config", "project", "{@project}"},
    {"data.google_client_config", "region", "{@region}"},
    {"data.google_client_config", "zone", "{@zone}"},
    {"data.google_compute_zones", "project", "{@project}"},
    {"data.google_compute_zones", "region", "{@region}"},
    {"data.google_container_engine_versions", "project", "{@project}"},
    {"data.google_project", "project_id", "{@project}"},
    {"google_compute_firewall", "project", "{@project}"},
    {"google_compute_firewall", "id", "projects/{project}/global/firewalls/{name}"},
    {"google_compute_firewall", "self_link", COMPUTE "{id}"},
    {"google_compute_network", "project", "{@project}"},
    {"google_compute_network", "id", "projects/{project}/global/networks/{name}"},
    {"google_compute_network", "self_link", COMPUTE "{id}"},
    {"google_compute_router", "project", "{@project}"},
    {"google_compute_router", "region", "{@region}"},
    {"google_compute_router", "id", "projects/{project}/regions/{/region}/routers/{name}"},
    {"google_compute_router", "self_link", COMPUTE "{id}"},
    {"google_compute_router_nat", "project", "{@project}"},
    {"google_compute_router_nat", "region", "{@region}"},
    {"google_compute_router_nat", "id", "{project}/{/region}/{/router}/{name}"},
    {"google_compute_subnetwork", "project", "{@project}"},
    {"google_compute_subnetwork", "region", "{@region}"},
    {"google_compute_subnetwork", "id", "projects/{project}/regions/{/region}/subnetworks/{name}"},
    {"google_compute_subnetwork", "self_link", COMPUTE "{id}"},
    {"google_container_cluster", "project", "{@project}"},
    {"google_container_cluster", "id", "projects/{project}/locations/{location}/clusters/{name}"},
    {"google_kms_crypto_key", "id", "{key_ring}/cryptoKeys/{name}"},
    {"google_kms_key_ring", "project", "{@project}"},
    {"google_kms_key_ring", "id", "projects/{project}/locations/{location}/keyRings/{name}"},
    {"google_project", "id", "projects/{project_id}"},
    {"google_project_service", "project", "{@project}"},
    {"google_project_service", "id", "{project}/{service}"},
    {"google_pubsub_topic", "project", "{@project}"},
    {"google_pubsub_topic", "id", "projects/{project}/topics/{name}"},
    {"google_secret_manager_secret", "project", "{@project}"},
    {"google_secret_manager_secret", "id", "projects/{project}/secrets/{secret_id}"},
    {"google_service_account", "project", "{@project}"},
    {"google_service_account", "email", "{account_id}@{project}.iam.gserviceaccount.com"},
    {"google_service_account", "member", "serviceAccount:{email}"},
    {"google_service_account", "name", "projects/{project}/serviceAccounts/{email}"},
    {"google_service_account", "id", "{name}"},
};

static const char *const data_attributes[] = {"id", "input", "output", "triggers_replace", NULL};

static bool row_applies(size_t row, const Declaration *declaration)
{
    const char *only_data = text_after(rows[row].type, "data.");
    return only_data
               ? declaration->kind == DECLARED_DATA && text_equal(only_data, declaration->type)
               : text_equal(rows[row].type, declaration->type);
}

static const Value *derive(Instance *instance, const char *name);

static const Value *pattern_part(Instance *instance, const char *part)
{
    Evaluation *evaluation = instance->scope->evaluation;
    Arena *arena = evaluation->arena;
    if (*part == '@')
        return provider_argument(config_resource_provider(resource_of(instance)), part + 1);

    const char *name = *part == '/' ? part + 1 : part;
    const Value *value =
        sets_exact(&evaluation->config->sets, address_join(arena, instance->address, name));
    if (!value)
        value = resource_written(instance, name);
    if (!value || value->kind == VALUE_NULL)
        value = derive(instance, name);
    return value ? value_convert(arena, value, &type_string, NULL) : NULL;
}

static const Value *expand_pattern(Instance *instance, const char *pattern)
{
    Arena *arena = instance->scope->evaluation->arena;
    Buf text = {.arena = arena};
    const Unknown *unknown = NULL;
    bool sensitive = false;
    Range range = resource_of(instance)->range;
    for (const char *open = strchr(pattern, '{'); open; open = strchr(pattern, '{')) {
        size_t length = strcspn(open + 1, "}");
        const Value *part = pattern_part(instance, text_copy_n(arena, open + 1, length));
        if (!part || (!part->text && !part->unknown))
            return NULL;
        buf_add_n(&text, pattern, (size_t)(open - pattern));
        if (part->text)
            buf_add(&text, open[1] == '/' ? text_last_part(part->text, '/') : part->text);
        unknown = unknown_stronger(unknown, part->unknown);
        sensitive |= part->sensitive;
        range = part->range.source ? part->range : range;
        pattern = open + length + 2;
    }
    buf_add(&text, pattern);
    const Value *value = unknown
                             ? value_not_null(arena, value_unknown(arena, &type_string, unknown))
                             : value_string(arena, buf_text(&text));
    return value_at(arena, value_mark(arena, value, sensitive), range);
}

static bool writes(Instance *instance, const char *name, const char *part)
{
    const Value *value = resource_written(instance, name);
    return value && value->kind != VALUE_NULL && (!part || text_contains(value->text, part));
}

/* A data source may be given a full name, which then overrules its other arguments and defaults. */
static bool is_named_in_full(Instance *instance)
{
    return instance->declaration->kind == DECLARED_DATA &&
           (writes(instance, "self_link", NULL) || writes(instance, "account_id", "@") ||
            writes(instance, "account_id", "/"));
}

/* An account is named another way if its project is example.com:acme, or is given by its number. */
static bool is_plain_email(const char *email)
{
    return !email || (!strchr(email, ':') && !strspn(text_last_part(email, '@'), "0123456789"));
}

static const Value *derive(Instance *instance, const char *name)
{
    if (is_named_in_full(instance))
        return NULL;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        if (!text_equal(rows[i].name, name) || !row_applies(i, instance->declaration))
            continue;
        const Value *value = expand_pattern(instance, rows[i].pattern);
        return value && text_equal(name, "email") && !is_plain_email(value->text) ? NULL : value;
    }
    return NULL;
}

/* Terraform's own terraform_data, as it is planned. */
static const Value *data_attribute(Instance *instance, const char *name)
{
    Arena *arena = instance->scope->evaluation->arena;
    const char *address = address_join(arena, instance->address, name);
    if (text_equal(name, "id"))
        return value_not_null(arena, value_missing(arena, &type_string, address));
    const Value *input = text_equal(name, "output") ? resource_written(instance, "input") : NULL;
    if (input && input->kind != VALUE_NULL)
        return value_missing(arena, input->type, address);
    return value_null(arena, &type_any);
}

const Value *derived_attribute(Instance *instance, const char *name)
{
    const Declaration *declaration = instance->declaration;
    if (derived_all_names(declaration))
        return data_attribute(instance, name);
    return derive(instance, name);
}

Strings derived_names(Arena *arena, const Declaration *declaration)
{
    if (derived_all_names(declaration))
        return strings_from(arena, data_attributes);
    Strings names = {0};
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (row_applies(i, declaration))
            strings_add_once(arena, &names, rows[i].name);
    return names;
}

const char *const *derived_all_names(const Declaration *declaration)
{
    return declaration->kind == DECLARED_RESOURCE && text_equal(declaration->type, "terraform_data")
               ? data_attributes
               : NULL;
}

bool derived_is_block(const char *type, const char *name)
{
    if (text_starts(type, "kubernetes_"))
        return text_in(name, WORDS("metadata", "timeouts"));
    return config_is_plain_type(type) &&
           text_in(name, WORDS("allow", "bgp", "condition", "deny", "log_config",
                               "secondary_ip_range", "subnetwork", "timeouts"));
}

bool derived_is_whole_block(const char *name)
{
    return text_equal(name, "secondary_ip_range");
}
