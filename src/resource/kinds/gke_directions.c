#include "resource/kinds/gke_directions.h"

#include "base/clock.h"
#include "resource/same.h"

static bool is(const json_t *value, const char *text)
{
    return text_equal(json_string_value(value), text);
}

bool gains_evicting_taint(const json_t *before, const json_t *after)
{
    for (size_t i = 0; i < json_array_size(after); i++) {
        const json_t *taint = json_array_get(after, i);
        bool had = false;
        for (size_t j = 0; !had && j < json_array_size(before); j++)
            had = same_value(taint, json_array_get(before, j), WORDS("value"));
        if (!had && is(json_at(taint, "effect"), "NO_EXECUTE"))
            return true;
    }
    return false;
}

/* With no channel a cluster gets the minor versions of STABLE, but its pools may opt out. */
static int channel_pace(const json_t *channel)
{
    return is(channel, "EXTENDED") ? 0
           : json_is_zero(channel) ? 1
           : is(channel, "STABLE") ? 2
           : is(channel, "RAPID")  ? 4
                                   : 3;
}

bool channel_speeds_up(const json_t *before, const json_t *after)
{
    return channel_pace(after) > channel_pace(before) || turns_on(before, after);
}

static int64_t instant_at(const json_t *exclusion, const char *path, int64_t otherwise)
{
    int64_t instant;
    const char *text = json_text_at(exclusion, path);
    return text && clock_parse(text, &instant) ? instant : otherwise;
}

static int exclusion_reach(const json_t *exclusion)
{
    const json_t *scope = json_at(exclusion, "maintenanceExclusionOptions.scope");
    return json_is_zero(scope) ? 2 : is(scope, "NO_MINOR_OR_NODE_UPGRADES");
}

bool exclusion_shrinks(const json_t *before, const json_t *after)
{
    int64_t end = instant_at(before, "endTime", INT64_MAX);
    if (!before || end < clock_now())
        return false;
    return !after || instant_at(after, "endTime", INT64_MAX) < end ||
           instant_at(after, "startTime", 0) > instant_at(before, "startTime", 0) ||
           exclusion_reach(after) < exclusion_reach(before);
}

bool anonymous_allowed(const json_t *before, const json_t *after)
{
    return is(before, "LIMITED") && !is(after, "LIMITED");
}

bool anonymous_limited(const json_t *before, const json_t *after)
{
    return !is(before, "LIMITED") && is(after, "LIMITED");
}

bool node_metadata_exposed(const json_t *before, const json_t *after)
{
    return is(before, "GKE_METADATA") && !is(after, "GKE_METADATA");
}

bool is_decrypted(const json_t *before, const json_t *after)
{
    return !json_is_zero(before) && !is(before, "DECRYPTED") && is(after, "DECRYPTED");
}
