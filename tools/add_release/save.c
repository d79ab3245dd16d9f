/* Writes the table back, with as few lines for each fact as runs and groups allow. */
#include "tools/add_release/table.h"

#include <string.h>

#include "base/file_write.h"
#include "base/path.h"

const char *const sheet_files[SHEET_COUNT] = {"inputs.txt", "pool_keys.txt", "outputs.txt",
                                              "providers.txt"};

/* The catalog needs a name's type before its default. */
static const char *const facets[] = {"type",     "default", "derived", "limit",
                                     "recreate", "output",  "version"};

/* Releases `first` to `last` of some variants. */
typedef struct Run {
    uint64_t variants;
    size_t first, last;
} Run;

typedef VEC(Run) Runs;

typedef struct Line {
    const char *name;
    size_t facet, first;
    const char *variants, *text;
} Line;

typedef VEC(Line) Lines;

/* From the first to the last release that has any of the variants. */
static Run life_of(const Table *table, uint64_t variants)
{
    Run life = {0};
    for (size_t i = 0; i < table->timeline.versions.count; i++) {
        if (!(table->present[i] & variants))
            continue;
        life = (Run){variants, life.variants ? life.first : i, i};
    }
    return life;
}

static Runs runs_of(const Table *table, const Row *row)
{
    Runs runs = {0};
    VEC_EACH(variant, &table->timeline.variants) {
        for (size_t i = 0; i < table->timeline.versions.count; i++) {
            if (!(row->variants[i] & variant->bit))
                continue;
            if (i == 0 || !(row->variants[i - 1] & variant->bit))
                VEC_PUSH(table->arena, &runs, (Run){variant->bit, i});
            runs.items[runs.count - 1].last = i;
        }
    }
    return runs;
}

/* Takes the earliest and longest run, with each other that is the same but for its variant's life.
 */
static Run take_run(const Table *table, Runs *runs)
{
    Run widest = runs->items[0];
    VEC_EACH(run, runs) {
        if (run->first < widest.first || (run->first == widest.first && run->last > widest.last))
            widest = *run;
    }
    size_t kept = 0;
    VEC_EACH(run, runs) {
        Run life = life_of(table, run->variants);
        if (run->first == (life.first > widest.first ? life.first : widest.first) &&
            run->last == (life.last < widest.last ? life.last : widest.last))
            widest.variants |= run->variants;
        else
            runs->items[kept++] = *run;
    }
    runs->count = kept;
    return widest;
}

static const char *variants_text(const Table *table, uint64_t variants)
{
    Strings groups = {0};
    Strings names = {0};
    for (const VariantGroup *group = variant_groups; group->name; group++) {
        uint64_t members = timeline_set(&table->timeline, group->name);
        if (members && (members & variants) == members) {
            VEC_PUSH(table->arena, &groups, group->name);
            variants &= ~members;
        }
    }
    VEC_EACH(variant, &table->timeline.variants) {
        if (variants & variant->bit)
            VEC_PUSH(table->arena, &names, variant->name);
    }
    strings_sort(&names);
    VEC_EACH(name, &names)
        VEC_PUSH(table->arena, &groups, *name);
    return strings_join(table->arena, &groups, ",");
}

static const char *release_text(const Table *table, size_t release, bool shown)
{
    return shown ? version_text(table->arena, table->timeline.versions.items[release]) : "";
}

static Line line_of(const Table *table, const Row *row, Run run)
{
    Run life = life_of(table, run.variants);
    const char *span =
        text_format(table->arena, "%s..%s", release_text(table, run.first, life.first < run.first),
                    release_text(table, run.last, life.last > run.last));
    Line line = {row->name, 0, run.first, variants_text(table, run.variants)};
    while (line.facet + 1 < COUNT_OF(facets) && !text_equal(facets[line.facet], row->facet))
        line.facet++;
    line.text = text_format(table->arena, "    %-8s %-14s %s%s%s\n", row->facet,
                            text_equal(span, "..") ? "all" : span, line.variants,
                            *row->text ? " = " : "", row->text);
    return line;
}

static int compare_lines(const void *left, const void *right)
{
    const Line *a = left;
    const Line *b = right;
    if (!text_equal(a->name, b->name))
        return strcmp(a->name, b->name);
    if (a->facet != b->facet)
        return a->facet < b->facet ? -1 : 1;
    if (a->first != b->first)
        return a->first < b->first ? -1 : 1;
    return strcmp(a->variants, b->variants);
}

static const char *sheet_text(const Table *table, Sheet sheet)
{
    Lines lines = {0};
    MAP_EACH(entry, &table->sheets[sheet]) {
        for (Runs runs = runs_of(table, entry->value); runs.count > 0;)
            VEC_PUSH(table->arena, &lines, line_of(table, entry->value, take_run(table, &runs)));
    }
    VEC_SORT(&lines, compare_lines);
    Buf out = {.arena = table->arena};
    VEC_EACH(line, &lines) {
        if (line == lines.items || !text_equal(line[-1].name, line->name))
            buf_printf(&out, "%s\n", line->name);
        buf_add(&out, line->text);
    }
    return buf_text(&out);
}

#define MODULE_LINE "%-35s %-14s %-20s %s\n"

static const char *modules_text(const Table *table)
{
    Arena *arena = table->arena;
    Strings lines = {0};
    VEC_PUSH(arena, &lines,
             text_format(arena, MODULE_LINE, "# module", "releases", "family", "traits"));
    VEC_EACH(variant, &table->timeline.variants) {
        Run life = life_of(table, variant->bit);
        if (!life.variants)
            continue;
        bool ended = life.last + 1 < table->timeline.versions.count;
        const char *releases = text_format(arena, "%s..%s", release_text(table, life.first, true),
                                           release_text(table, life.last, ended));
        VEC_PUSH(arena, &lines,
                 text_format(arena, MODULE_LINE, variant->name, releases,
                             variant_family_text(variant), variant_traits_text(arena, variant)));
    }
    strings_sort(&lines);
    return strings_join(arena, &lines, "");
}

static bool save(const Table *table, Diags *diags, const char *name, const char *text)
{
    const char *path = path_join(table->arena, table->folder, name);
    int error = file_replace(path, bytes_of(text), 0644);
    if (error)
        diag_error(diags, NO_RANGE, "data", "Cannot write the data", "%s: %s.", path,
                   file_error_text(error));
    return !error;
}

bool table_save(const Table *table, Diags *diags)
{
    Buf releases = {.arena = table->arena};
    for (size_t i = 0; i < table->timeline.versions.count; i++)
        buf_printf(&releases, "%s\n", release_text(table, i, true));
    bool ok = save(table, diags, "releases.txt", buf_text(&releases)) &&
              save(table, diags, "modules.txt", modules_text(table));
    for (Sheet sheet = 0; ok && sheet < SHEET_COUNT; sheet++)
        ok = save(table, diags, sheet_files[sheet], sheet_text(table, sheet));
    return ok;
}
