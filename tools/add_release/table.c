#include "tools/add_release/table.h"

#include <string.h>

#include "base/path.h"

enum { FILE_LIMIT = 16 << 20 };

static bool read_data(const Table *table, Diags *diags, const char *name, Bytes *text)
{
    const char *path = path_join(table->arena, table->folder, name);
    int error = file_read(table->arena, path, FILE_LIMIT, text);
    if (error)
        diag_error(diags, NO_RANGE, "data", "Cannot read the data", "%s: %s.", path,
                   strerror(error));
    return !error;
}

static Row *row_for(Table *table, Sheet sheet, const char *name, const char *facet,
                    const char *text)
{
    const char *key = text_format(table->arena, "%s %s %s", name, facet, text);
    Row *row = map_get(&table->sheets[sheet], key);
    if (!row) {
        row = ARENA_NEW(table->arena, Row);
        *row = (Row){name, facet, text,
                     ARENA_ARRAY(table->arena, uint64_t, table->timeline.versions.count)};
        map_put(table->arena, &table->sheets[sheet], key, row);
    }
    return row;
}

static int compare_versions(const void *a, const void *b)
{
    return version_compare(*(const Version *)a, *(const Version *)b);
}

static void make_place(Table *table, Version version)
{
    Timeline *timeline = &table->timeline;
    bool known = false;
    VEC_EACH(each, &timeline->versions) {
        known |= version_compare(*each, version) == 0;
        table->release += version_compare(*each, version) < 0;
    }
    if (!known)
        VEC_PUSH(table->arena, &timeline->versions, version);
    VEC_SORT(&timeline->versions, compare_versions);

    table->present = ARENA_ARRAY(table->arena, uint64_t, timeline->versions.count);
    for (size_t i = 0; i < timeline->versions.count; i++) {
        VEC_EACH(variant, &timeline->variants) {
            if (i != table->release && variant_exists_at(variant, timeline->versions.items[i]))
                table->present[i] |= variant->bit;
        }
    }
}

static void spread(Table *table, Sheet sheet, const Fact *fact)
{
    Row *row = row_for(table, sheet, fact->name, fact->facet, fact->text);
    for (size_t i = 0; i < table->timeline.versions.count; i++) {
        Version version = table->timeline.versions.items[i];
        if (version_compare(fact->first, version) <= 0 && version_compare(version, fact->last) <= 0)
            row->variants[i] |= fact->variants & table->present[i];
    }
}

Table *table_open(Arena *arena, Diags *diags, const char *folder, Version version)
{
    Table *table = ARENA_NEW(arena, Table);
    *table = (Table){arena, folder};
    Bytes releases;
    Bytes modules;
    if (!read_data(table, diags, "releases.txt", &releases) ||
        !read_data(table, diags, "modules.txt", &modules))
        return NULL;
    table->timeline = timeline_read(arena, releases, modules);
    make_place(table, version);
    for (Sheet sheet = 0; sheet < SHEET_COUNT; sheet++) {
        Bytes text;
        if (!read_data(table, diags, sheet_files[sheet], &text))
            return NULL;
        Facts facts = facts_read(arena, &table->timeline, text);
        VEC_EACH(fact, &facts)
            spread(table, sheet, fact);
    }
    return table;
}

uint64_t table_enter(Table *table, const char *variant)
{
    uint64_t bit = timeline_set(&table->timeline, variant);
    if (!bit) {
        bit = UINT64_C(1) << table->timeline.variants.count;
        VEC_PUSH(table->arena, &table->timeline.variants, (Variant){variant, .bit = bit});
    }
    table->present[table->release] |= bit;
    return bit;
}

void table_put(Table *table, Sheet sheet, uint64_t variant, const char *name, const char *facet,
               const char *text)
{
    row_for(table, sheet, name, facet, text)->variants[table->release] |= variant;
}

/* A `variant` of 0 stands for any, in any release. */
static const char *find(const Table *table, Sheet sheet, uint64_t variant, const char *name,
                        const char *facet)
{
    MAP_EACH(entry, &table->sheets[sheet]) {
        const Row *row = entry->value;
        if ((!variant || (row->variants[table->release - 1] & variant)) &&
            text_equal(row->name, name) && text_equal(row->facet, facet))
            return row->text;
    }
    return NULL;
}

const char *table_before(const Table *table, Sheet sheet, uint64_t variant, const char *name,
                         const char *facet)
{
    return table->release ? find(table, sheet, variant, name, facet) : NULL;
}

const char *table_anywhere(const Table *table, Sheet sheet, const char *name, const char *facet)
{
    return find(table, sheet, 0, name, facet);
}
