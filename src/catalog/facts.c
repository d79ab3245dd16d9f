#include "catalog/facts.h"

#include <string.h>

#include "base/map.h"

/* Cuts the next line that is neither empty nor a comment out of `*rest`. NULL at the end. */
static char *next_line(char **rest)
{
    for (char *line; (line = strsep(rest, "\n"));) {
        if (*line && *line != '#')
            return line;
    }
    return NULL;
}

/* Cuts the next word out of `*rest`. "" at the end. */
static char *next_word(char **rest)
{
    char *word = *rest + strspn(*rest, " ");
    *rest = word + strcspn(word, " ");
    if (**rest)
        *(*rest)++ = '\0';
    return word;
}

/* Reads "all", or "FIRST..LAST" with either end left open. */
static void read_run(const Timeline *timeline, char *run, Version *first, Version *last)
{
    *first = timeline->versions.items[0];
    *last = timeline->versions.items[timeline->versions.count - 1];
    char *dots = strstr(run, "..");
    if (!dots)
        return;
    *dots = '\0';
    if (*run)
        version_parse(run, first);
    if (dots[2])
        version_parse(dots + 2, last);
}

static bool is_named(const char *name, const char *text, size_t length)
{
    return strncmp(name, text, length) == 0 && !name[length];
}

uint64_t timeline_set(const Timeline *timeline, const char *names)
{
    uint64_t set = 0;
    while (*names) {
        size_t length = strcspn(names, ",");
        const VariantGroup *group = variant_groups;
        while (group->name && !is_named(group->name, names, length))
            group++;
        VEC_EACH(variant, &timeline->variants)
            if (group->name ? variant_in_group(variant, group)
                            : is_named(variant->name, names, length))
                set |= variant->bit;
        names += length + (names[length] == ',');
    }
    return set;
}

Timeline timeline_read(Arena *arena, Bytes releases, Bytes modules)
{
    Timeline timeline = {0};
    char *rest = text_copy_n(arena, releases.data, releases.length);
    for (char *line; (line = next_line(&rest));) {
        Version version;
        if (version_parse(line, &version))
            VEC_PUSH(arena, &timeline.versions, version);
    }
    if (timeline.versions.count == 0)
        return timeline;

    rest = text_copy_n(arena, modules.data, modules.length);
    for (char *line; (line = next_line(&rest));) {
        Variant variant = {next_word(&line), .bit = UINT64_C(1) << timeline.variants.count};
        read_run(&timeline, next_word(&line), &variant.first, &variant.last);
        const char *family = next_word(&line);
        variant_read_columns(arena, &variant, family, next_word(&line));
        VEC_PUSH(arena, &timeline.variants, variant);
    }
    return timeline;
}

/* Most lines repeat one of a few lists of variants, so each list is worked out once. */
static uint64_t remembered_set(Arena *arena, const Timeline *timeline, Map *sets, const char *names)
{
    uint64_t *set = map_get(sets, names);
    if (!set) {
        set = ARENA_NEW(arena, uint64_t);
        *set = timeline_set(timeline, names);
        map_put(arena, sets, names, set);
    }
    return *set;
}

Facts facts_read(Arena *arena, const Timeline *timeline, Bytes text)
{
    Facts facts = {0};
    Map sets = {0};
    const char *name = "";
    char *rest = text_copy_n(arena, text.data, text.length);
    for (char *line; (line = next_line(&rest));) {
        if (*line != ' ') {
            name = line;
            continue;
        }
        Fact fact = {.name = name, .facet = next_word(&line)};
        read_run(timeline, next_word(&line), &fact.first, &fact.last);
        fact.variants = remembered_set(arena, timeline, &sets, next_word(&line));
        next_word(&line); /* the equals sign */
        fact.text = line;
        VEC_PUSH(arena, &facts, fact);
    }
    return facts;
}

static bool within(Version version, Version first, Version last)
{
    return version_compare(first, version) <= 0 && version_compare(version, last) <= 0;
}

bool variant_exists_at(const Variant *variant, Version version)
{
    return within(version, variant->first, variant->last);
}
