#include "plan/pool_likeness.h"

#include <string.h>

#include "resource/kinds/gke.h"

/* Each outweighs all that come after it in its sum. */
enum { SAME_PLATFORM = 1 << 20, SAME_WORD = 400, SAME_MACHINE = 200, SAME_PRICE = 100 };

static bool is_arm(const json_t *pool)
{
    for (const char *const *series = WORDS("t2a-", "c4a-", "n4a-", "a4x-"); *series; series++)
        if (text_starts(json_text_at(pool, "config.machineType"), *series))
            return true;
    return false;
}

static bool is_windows(const json_t *pool)
{
    return text_starts(json_text_at(pool, "config.imageType"), "WINDOWS");
}

static bool is_sandboxed(const json_t *pool)
{
    return json_object_size(json_at(pool, "config.sandboxConfig")) > 0;
}

size_t pool_fit(const json_t *old, const json_t *new)
{
    if (node_pool_has_gpus(old) != node_pool_has_gpus(new) || is_windows(old) != is_windows(new))
        return 0;
    bool same_platform = is_arm(old) == is_arm(new) && is_sandboxed(old) == is_sandboxed(new);
    size_t fit = 1 + (same_platform ? SAME_PLATFORM : 0);

    /* Pods that tolerate the old pool's taints need not tolerate any other. */
    const json_t *taints = json_at(new, "config.taints");
    for (size_t i = 0; i < json_array_size(taints); i++) {
        const json_t *taint = json_array_get(taints, i);
        const json_t *had =
            json_find(json_at(old, "config.taints"), "key", json_text_at(taint, "key"));
        if (!had && !text_equal(json_text_at(taint, "effect"), "PREFER_NO_SCHEDULE"))
            return 0;
        fit += had && text_equal(json_text_at(had, "value"), json_text_at(taint, "value"));
    }
    const char *key;
    json_t *value;
    json_object_foreach(json_at(old, "config.labels"), key, value)
        fit += json_equal(value, json_object_get(json_at(new, "config.labels"), key)) != 0;
    return fit;
}

size_t pool_resemblance(Arena *arena, const json_t *old, const json_t *new, const char *new_name)
{
    const char *old_name = json_text_at(old, "name") ? json_text_at(old, "name") : "";
    size_t score = 0;
    while (new_name[score] && new_name[score] == old_name[score])
        score++;
    Strings words = text_split(arena, old_name, '-');
    VEC_EACH(word, &words)
        if (strlen(*word) > 2 && !text_in(*word, WORDS("node", "nodes", "pool", "nodepool")) &&
            text_contains(new_name, *word))
            score += SAME_WORD;
    if (text_equal(json_text_at(old, "config.machineType"),
                   json_text_at(new, "config.machineType")))
        score += SAME_MACHINE;
    if (json_true_at(old, "config.spot") == json_true_at(new, "config.spot"))
        score += SAME_PRICE;
    return score;
}
