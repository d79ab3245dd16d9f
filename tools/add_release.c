/*
 * add-release VERSION CHECKOUT [DATA]: enters a release of the upstream module in data/releases/.
 *
 * docs/releases.md says what it reads, and what it leaves to a maintainer.
 */
#include <stdio.h>

#include "base/path.h"
#include "tools/add_release/upstream.h"

static void add_variant(Reader *reader, const char *name, const char *folder)
{
    const Module *module = module_read(reader->arena, reader->diags, folder, NULL);
    if (!module || module->file_count == 0)
        return;
    reader->variant = table_enter(reader->table, name);
    read_interface(reader, module);
    read_pool_keys(reader, module);
}

static void add_checkout(Reader *reader, const char *checkout)
{
    Arena *arena = reader->arena;
    const char *modules = path_join(arena, checkout, "modules");
    FileEntries entries = {0};
    add_variant(reader, "root", checkout);
    if (!reader->variant || fs_list(NULL, arena, modules, &entries) != 0)
        diag_error(reader->diags, NO_RANGE, "checkout", "Not a checkout of the module",
                   "%s needs .tf files and a folder called modules.", checkout);
    VEC_EACH(entry, &entries) {
        if (entry->kind == FILE_FOLDER)
            add_variant(reader, entry->name, path_join(arena, modules, entry->name));
    }
}

int main(int argc, char **argv)
{
    SCRATCH_ARENA(arena);
    Version version;
    if (argc < 3 || argc > 4 || !version_parse(argv[1], &version)) {
        fputs("Usage: add-release VERSION CHECKOUT [DATA]\n", stderr);
        return 1;
    }
    const char *data = argc == 4 ? argv[3] : "data/releases";
    Diags diags = {.arena = arena};
    Reader reader = {arena, &diags, table_open(arena, &diags, data, version)};
    if (reader.table)
        add_checkout(&reader, argv[2]);
    if (!diags_failed(&diags))
        table_save(reader.table, &diags);
    VEC_EACH(each, &diags.list) {
        const Diag *diag = *each;
        fprintf(stderr, "%s: %s%s%s. %s\n", diag->severity == SEVERITY_ERROR ? "error" : "review",
                range_place(arena, diag->range), diag->range.source ? ": " : "", diag->summary,
                diag->detail);
    }
    return diags_failed(&diags);
}
