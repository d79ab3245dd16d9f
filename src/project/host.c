#include "project/host.h"

#include <string.h>

#include "config/address.h"
#include "project/wanted.h"
#include "render/modules/modules.h"
#include "resource/canonical.h"
#include "resource/lookup.h"

static bool makes_cluster(const Call *call)
{
    return variant_is(variant_named(call->variant), VARIANT_CLUSTER);
}

/* The only cluster call inside any of `addresses`; with no addresses, the only one of all. */
static const Rendered *only_cluster(Wanted *wanted, const char *const *addresses, size_t count)
{
    const Call *found = NULL;
    for (size_t i = 0; i < wanted->call_count; i++) {
        const Call *call = wanted->calls[i];
        bool meant = count == 0;
        for (size_t j = 0; j < count; j++)
            meant = meant || address_contains(addresses[j], call->address);
        if (meant && makes_cluster(call) && found)
            return NULL;
        found = meant && makes_cluster(call) ? call : found;
    }
    const Rendered *rendered = found ? wanted_call(wanted, found) : NULL;
    return rendered && rendered_cluster(rendered) ? rendered : NULL;
}

static const Rendered *call_of_cluster(Wanted *wanted, const char *id)
{
    for (size_t i = 0; i < wanted->call_count; i++) {
        const Call *call = wanted->calls[i];
        const Rendered *rendered = makes_cluster(call) ? wanted_call(wanted, call) : NULL;
        const Resource *cluster = rendered ? rendered_cluster(rendered) : NULL;
        if (cluster && text_equal(cluster->id, id))
            return rendered;
    }
    return NULL;
}

/* The cluster that the only auth call inside `address` signs in to, or NULL. */
static const Value *cluster_through_auth(Wanted *wanted, const char *address)
{
    const Call *found = NULL;
    for (size_t i = 0; i < wanted->call_count; i++) {
        const Call *call = wanted->calls[i];
        if (!variant_of_family(variant_named(call->variant), FAMILY_AUTH) ||
            !address_contains(address, call->address))
            continue;
        if (found)
            return NULL;
        found = call;
    }
    return found ? auth_cluster_id(wanted->arena, wanted_call(wanted, found)) : NULL;
}

/* The call that makes the cluster in which the record has the block that is being rendered. */
static const Rendered *recorded_cluster(Wanted *wanted)
{
    Arena *arena = wanted->arena;
    if (!wanted->rendering)
        return NULL;
    OwnedList entries = world_owned_at(arena, wanted->world, HOLDER_RECORD, wanted->rendering);
    const char *id = entries.count ? id_through(arena, entries.items[0]->id, "clusters") : NULL;
    return id ? call_of_cluster(wanted, id) : NULL;
}

/* A private address is not unique, so it counts only where the record agrees. */
static bool has_endpoint(Wanted *wanted, const Rendered *rendered, const char *host)
{
    const Resource *cluster = rendered_cluster(rendered);
    const json_t *live = cluster ? lookup_live(wanted->arena, wanted->world, cluster).body : NULL;
    const json_t *endpoints = json_at(live, "controlPlaneEndpointsConfig");
    return text_equal(host, json_text_at(endpoints, "dnsEndpointConfig.endpoint")) ||
           text_equal(host, json_text_at(endpoints, "ipEndpointsConfig.publicEndpoint")) ||
           (text_equal(host, json_text_at(endpoints, "ipEndpointsConfig.privateEndpoint")) &&
            recorded_cluster(wanted) == rendered);
}

static const Rendered *call_at_url(Wanted *wanted, const char *url)
{
    const char *host = text_starts(url, "https://") ? text_after(url, "https://") : url;
    size_t length = strcspn(host, ":/");
    if (!text_in(host + length, WORDS("", "/", ":443", ":443/")))
        return NULL;
    host = text_copy_n(wanted->arena, host, length);
    for (size_t i = 0; i < wanted->call_count; i++) {
        const Call *call = wanted->calls[i];
        if (makes_cluster(call) && has_endpoint(wanted, wanted_call(wanted, call), host))
            return wanted_call(wanted, call);
    }
    return NULL;
}

static const Rendered *call_of_target(Wanted *wanted, const ProviderTarget *target)
{
    if (target->cluster_id)
        return call_of_cluster(wanted,
                               canonical_name(wanted->arena, wanted->world, target->cluster_id));
    const Rendered *behind = target->call ? only_cluster(wanted, &target->call, 1) : NULL;
    if (behind) {
        const char *id = rendered_cluster(behind)->id;
        bool other = id && target->cluster_name &&
                     !text_equal(text_last_part(id, '/'), target->cluster_name);
        return other ? NULL : behind;
    }
    if (target->host)
        return call_at_url(wanted, target->host);
    const Rendered *only = target->is_given ? NULL : only_cluster(wanted, NULL, 0);
    return only ? only : recorded_cluster(wanted);
}

const Value *host_of_kubernetes(void *data, const ProviderConfig *provider)
{
    Wanted *wanted = data;
    if (!wanted_list_calls(wanted))
        return value_pending(wanted->arena, &type_string, NULL);
    const ProviderTarget *target = provider_target(provider);
    const Value *signed_in = target->call ? cluster_through_auth(wanted, target->call) : NULL;
    if (signed_in)
        return signed_in;
    const Rendered *rendered = call_of_target(wanted, target);
    if (!rendered)
        return NULL;
    const Resource *cluster = rendered_cluster(rendered);
    if (cluster->id)
        return value_string(wanted->arena, cluster->id);
    return value_unknown(wanted->arena, &type_string, resource_unknown(cluster));
}

const Rendered *host_of_bastion(void *data, const ConfigResource *bastion)
{
    Wanted *wanted = data;
    size_t count = 0;
    const char *const *referred = config_resource_dependencies(bastion, &count);
    const Value *named = value_get(config_resource_value(bastion), "cluster");
    if (!wanted_list_calls(wanted))
        return NULL;
    const Value *id = named && value_is_mapping(named) ? value_get(named, "cluster_id") : named;
    const Rendered *rendered = id && id->text ? call_of_cluster(wanted, id->text) : NULL;
    if (rendered)
        return rendered;
    return named && !count ? NULL : only_cluster(wanted, referred, named ? count : 0);
}
