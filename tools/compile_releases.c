/*
 * Checks data/releases/, and writes the tables of catalog/release_tables.h. The build runs it.
 *
 * Usage: compile-releases FOLDER OUTPUT
 */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/path.h"
#include "catalog/release_tables.h"
#include "lang/constraint.h"
#include "lang/value_json.h"
#include "tools/compile_releases/constants.h"

enum { LARGEST_FILE = 16 << 20, MOST_VARIANTS = 64 };

static const char *const file_names[FACTS_COUNT] = {
    [FACTS_INPUTS] = "inputs.txt",
    [FACTS_POOL_KEYS] = "pool_keys.txt",
    [FACTS_OUTPUTS] = "outputs.txt",
    [FACTS_PROVIDERS] = "providers.txt",
};

static const char *const facet_names[FACET_COUNT] = {
    [FACET_TYPE] = "type",       [FACET_DEFAULT] = "default",   [FACET_LIMIT] = "limit",
    [FACET_DERIVED] = "derived", [FACET_RECREATE] = "recreate", [FACET_OUTPUT] = "output",
    [FACET_VERSION] = "version",
};

/* The items of an array that rows refer to: each is C source, and stands once. */
typedef struct Pool {
    Map places; /* to a size_t */
    size_t size;
} Pool;

typedef struct Compiler {
    Arena *arena;
    const char *folder;
    Timeline timeline;
    Constants constants;
    Pool texts, types, values;
    Buf tables;
} Compiler;

static void require(bool truth, const char *name, const char *fault)
{
    if (truth)
        return;
    fprintf(stderr, "compile-releases: %s %s\n", name, fault);
    _Exit(1);
}

static Bytes read_data(const Compiler *compiler, const char *name)
{
    Bytes text = {0};
    const char *path = path_join(compiler->arena, compiler->folder, name);
    require(file_read(compiler->arena, path, LARGEST_FILE, &text) == 0, path, "cannot be read");
    return text;
}

static size_t place_in(Arena *arena, Pool *pool, const char *item, size_t size)
{
    if (!map_has(&pool->places, item)) {
        map_put(arena, &pool->places, item, arena_copy(arena, &pool->size, sizeof pool->size));
        pool->size += size;
    }
    return *(const size_t *)map_get(&pool->places, item);
}

static size_t text_offset(Compiler *compiler, const char *text)
{
    Arena *arena = compiler->arena;
    const char *item = text_format(arena, "%s \"\\0\"", constant_string(arena, text));
    return place_in(arena, &compiler->texts, item, strlen(text) + 1);
}

static void add_pool(Compiler *compiler, const char *declarator, const Pool *pool,
                     const char *separator)
{
    buf_printf(&compiler->tables, "%s = {\n", declarator);
    MAP_EACH(entry, &pool->places)
        buf_printf(&compiler->tables, "    %s%s\n", entry->key, separator);
    buf_add(&compiler->tables, "};\n");
}

static const char *version_constant(Arena *arena, Version version)
{
    return text_format(arena, "{%d, %d, %d}", version.major, version.minor, version.patch);
}

/* A misspelt family or trait would be dropped, and so would not come back. */
static void check_variant(const Compiler *compiler, const Variant *variant, const char *modules)
{
    Arena *arena = compiler->arena;
    const char *line =
        strstr(text_format(arena, "\n%s", modules), text_format(arena, "\n%s ", variant->name));
    char family[64];
    char traits[128];
    require(line && sscanf(line, "%*s %*s %63s %127s", family, traits) == 2 &&
                text_equal(family, variant_family_text(variant)) &&
                text_equal(traits, variant_traits_text(arena, variant)),
            variant->name, "has an unknown family or trait, or its traits are out of order");
    bool wraps = variant->wraps && timeline_set(&compiler->timeline, variant->wraps);
    require(wraps == variant_is(variant, VARIANT_SAFER), variant->name,
            "must wrap a variant exactly if it is a safer one");
}

MOVE_KNOWS(Variant, 7); /* a new member must be written out below */

static void add_timeline(Compiler *compiler)
{
    Arena *arena = compiler->arena;
    Buf *out = &compiler->tables;
    Bytes modules = read_data(compiler, "modules.txt");
    compiler->timeline = timeline_read(arena, read_data(compiler, "releases.txt"), modules);
    const Timeline *timeline = &compiler->timeline;
    require(timeline->variants.count > 0 && timeline->variants.count <= MOST_VARIANTS,
            "modules.txt", "must list from 1 to 64 modules");

    buf_add(out, "static Version versions[] = {\n");
    VEC_EACH(version, &timeline->versions)
        buf_printf(out, "    %s,\n", version_constant(arena, *version));
    buf_add(out, "};\nstatic Variant variants[] = {\n");
    VEC_EACH(variant, &timeline->variants) {
        check_variant(compiler, variant, modules.data);
        buf_printf(out, "    {%s, %s, %s, %" PRIu64 "U, %d, %u, %s},\n",
                   constant_string(arena, variant->name), version_constant(arena, variant->first),
                   version_constant(arena, variant->last), variant->bit, variant->family,
                   variant->traits, constant_string(arena, variant->wraps));
    }
    buf_printf(out, "};\nconst Timeline release_timeline = {{versions, %zu}, {variants, %zu}};\n",
               timeline->versions.count, timeline->variants.count);
}

static size_t version_index(const Compiler *compiler, const Fact *fact, Version version)
{
    size_t index = 0;
    while (index < compiler->timeline.versions.count &&
           version_compare(compiler->timeline.versions.items[index], version) != 0)
        index++;
    require(index < compiler->timeline.versions.count, fact->name,
            "names a release that releases.txt lacks");
    return index;
}

static Facet facet_of(const Fact *fact)
{
    Facet facet = 0;
    while (facet < FACET_COUNT && !text_equal(fact->facet, facet_names[facet]))
        facet++;
    require(facet < FACET_COUNT, fact->name, "has a line of an unknown kind");
    return facet;
}

static size_t parsed_index(Compiler *compiler, FactFile file, const Fact *fact)
{
    Arena *arena = compiler->arena;
    Facet facet = facet_of(fact);
    if (facet == FACET_TYPE && file == FACTS_INPUTS) {
        const Type *type = constraint_parse(arena, &(Diags){.arena = arena}, fact->text);
        require(type != NULL, fact->name, "has a type that does not parse");
        return place_in(arena, &compiler->types, constant_type(&compiler->constants, type), 1);
    }
    if (facet != FACET_DEFAULT && facet != FACET_LIMIT)
        return 0;
    const Value *value = value_read_json(arena, fact->text, strlen(fact->text), NULL);
    require(value != NULL, fact->name, "has a default or limit that is not JSON");
    value = constant_can_hold(value) ? value : NULL;
    return place_in(arena, &compiler->values, constant_value(&compiler->constants, value), 1);
}

static void check_fact(const Facts *facts, const Fact *fact)
{
    require(fact->variants != 0, fact->name, "has a line for no known module");
    require(fact == facts->items || strcmp(fact[-1].name, fact->name) <= 0, fact->name,
            "is out of order");
    for (const Fact *other = fact; other > facts->items && (--other)->name == fact->name;)
        require(!text_equal(other->facet, fact->facet) || !(other->variants & fact->variants) ||
                    version_compare(other->first, fact->last) > 0 ||
                    version_compare(fact->first, other->last) > 0,
                fact->name, "has two lines that hold at once");
}

static void add_facts(Compiler *compiler)
{
    Buf *out = &compiler->tables;
    for (FactFile file = 0; file < FACTS_COUNT; file++) {
        Facts facts =
            facts_read(compiler->arena, &compiler->timeline, read_data(compiler, file_names[file]));
        buf_printf(out, "static const FactRow rows%d[] = {\n", file);
        VEC_EACH(fact, &facts) {
            check_fact(&facts, fact);
            size_t name = text_offset(compiler, fact->name);
            size_t text = text_offset(compiler, fact->text);
            buf_printf(out, "    {%" PRIu64 "U, %zu, %zu, %zu, %zu, %zu, %d},\n", fact->variants,
                       name, text, parsed_index(compiler, file, fact),
                       version_index(compiler, fact, fact->first),
                       version_index(compiler, fact, fact->last), facet_of(fact));
        }
        buf_add(out, "};\n");
    }
    buf_add(out, "const FactRows release_facts[] = {\n");
    for (FactFile file = 0; file < FACTS_COUNT; file++)
        buf_printf(out, "    {rows%d, COUNT_OF(rows%d)},\n", file, file);
    buf_add(out, "};\n");
}

/* A file that would not change is left alone, so that the build need not compile it again. */
static void write_output(Arena *arena, const char *path, const char *text)
{
    Bytes old = {0};
    if (file_read(arena, path, LARGEST_FILE, &old) == 0 && text_equal(old.data, text))
        return;
    FILE *file = fopen(path, "w");
    require(file && fputs(text, file) >= 0 && fclose(file) == 0, path, "cannot be written");
}

int main(int count, char **words)
{
    require(count == 3, "usage:", "compile-releases FOLDER OUTPUT");
    SCRATCH_ARENA(arena);
    Compiler compiler = {arena, words[1], .constants = {.source = {.arena = arena}},
                         .tables = {.arena = arena}};
    place_in(arena, &compiler.values, constant_value(&compiler.constants, NULL), 1);
    add_timeline(&compiler);
    add_facts(&compiler);
    add_pool(&compiler, "const char release_texts[]", &compiler.texts, "");
    add_pool(&compiler, "const Type *const release_types[]", &compiler.types, ",");
    add_pool(&compiler, "const Value *const release_values[]", &compiler.values, ",");
    write_output(arena, words[2],
                 text_format(arena, "#include \"catalog/release_tables.h\"\n\n%s%s",
                             buf_text(&compiler.constants.source), buf_text(&compiler.tables)));
    return 0;
}
