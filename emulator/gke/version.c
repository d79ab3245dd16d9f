#include "emulator/gke/cluster.h"

#include <stdlib.h>
#include <string.h>

enum { LARGEST_SKEW = 2 };

/* Reads the next number in a version, and steps past it. -1 when there is none. */
static long next_number(const char **text)
{
    char *end = NULL;
    *text += strcspn(*text, "0123456789");
    if (!**text)
        return -1;
    long number = strtol(*text, &end, 10);
    *text = end;
    return number;
}

int version_compare(const char *a, const char *b)
{
    a = a ? a : "";
    b = b ? b : "";
    for (;;) {
        long first = next_number(&a);
        long second = next_number(&b);
        if (first != second || first < 0)
            return (first > second) - (first < second);
    }
}

static int minor_of(const char *version)
{
    version = version ? version : "";
    next_number(&version);
    return (int)(next_number(&version) % 1000);
}

/* The highest of `valid` that `alias` means and that is not above `ceiling`, if there is one. */
static const char *resolve(const json_t *valid, const char *alias, const char *ceiling)
{
    const char *best = NULL;
    for (size_t i = 0; i < json_array_size(valid); i++) {
        const char *version = json_string_value(json_array_get(valid, i));
        const char *rest = text_after(version, alias);
        bool meant = text_equal(alias, "latest") || (rest && strchr(".-", *rest));
        if (meant && (!ceiling || version_compare(version, ceiling) <= 0) &&
            version_compare(version, best) > 0)
            best = version;
    }
    return best;
}

/* The control plane version that `alias` means in a channel, or in none. */
static const char *resolve_master(Call *call, const char *channel, const char *alias)
{
    const json_t *config = cloud_world(call->cloud, "serverConfig");
    const json_t *offer =
        channel ? json_find(json_at(config, "channels"), "channel", channel) : config;
    if (!alias || text_equal(alias, "-"))
        return json_text_at(offer, channel ? "defaultVersion" : "defaultClusterVersion");
    return resolve(json_at(offer, channel ? "validVersions" : "validMasterVersions"), alias, NULL);
}

static const char *master_version(Call *call, const Cluster *cluster, const char *alias)
{
    const char *channel = json_text_at(cluster->json, "releaseChannel.channel");
    const char *version = resolve_master(call, channel, alias);
    const json_t *offer =
        json_find(cloud_world(call->cloud, "serverConfig.channels"), "channel", channel);

    if (!version && channel)
        call_refuse(call, "Master version must be one of \"%s\" channel supported versions %s.",
                    channel, json_print(call->arena, json_at(offer, "validVersions"), 0));
    else if (!version)
        call_refuse(call, "Master version \"%s\" is unsupported.", alias ? alias : "-");
    return version;
}

bool version_fill(Call *call, const Cluster *cluster)
{
    json_t *json = cluster->json;
    const char *alias = json_text_at(json, "initialClusterVersion");

    for (const char *const *channel = WORDS("REGULAR", "STABLE", "RAPID"); *channel; channel++)
        if (!json_at(json, "releaseChannel") && resolve_master(call, *channel, alias))
            json_put_text(json, "releaseChannel.channel", *channel);
    json_object_at(json, "releaseChannel");
    const char *version = master_version(call, cluster, alias);
    json_put_text(json, "initialClusterVersion", version);
    json_put_text(json, "currentMasterVersion", version);
    return version != NULL;
}

bool version_upgrade(Call *call, const Cluster *cluster, const char *alias)
{
    const char *current = tree_text_or(cluster->json, "currentMasterVersion", "");
    const char *version = master_version(call, cluster, alias);
    json_t *pools = pools_of(call, cluster->name);
    const char *id;
    json_t *pool;

    if (!version)
        return false;
    int step = minor_of(version) - minor_of(current);
    if (step < 0 || step > 1)
        return call_refuse(
            call,
            "Master cannot be upgraded from \"%s\" to \"%s\": it moves up by at most "
            "one minor version.",
            current, version);
    json_object_foreach(pools, id, pool)
        if (minor_of(version) - minor_of(json_text_at(pool, "version")) > LARGEST_SKEW)
            return call_refuse(
                call,
                "Master cannot be upgraded to \"%s\": node pool \"%s\" would be more "
                "than two minor versions behind.",
                version, id);
    json_put_text(cluster->json, "currentMasterVersion", version);
    return true;
}

const char *version_for_pool(Call *call, const Cluster *cluster, const char *alias)
{
    const char *master = tree_text_or(cluster->json, "currentMasterVersion", "");
    const json_t *valid = cloud_world(call->cloud, "serverConfig.validNodeVersions");

    if (!alias || text_equal(alias, "-") || text_equal(alias, master))
        return master;
    const char *version = resolve(valid, alias, master);
    if (version && minor_of(master) - minor_of(version) <= LARGEST_SKEW)
        return version;
    if (version)
        call_refuse(call,
                    "Node version \"%s\" is more than two minor versions behind master version "
                    "\"%s\".",
                    version, master);
    else if (resolve(valid, alias, NULL))
        call_refuse(call,
                    "Node version \"%s\" must not have a greater version than master version "
                    "\"%s\".",
                    alias, master);
    else
        call_refuse(call, "Node version \"%s\" is unsupported.", alias);
    return NULL;
}
