#include "project/validate.h"

#include <string.h>

#include "base/path.h"
#include "project/checks.h"
#include "project/roots.h"
#include "resource/kinds.h"

static void refuse_path(Diags *diags, const char *path, const char *problem)
{
    diag_error(diags, NO_RANGE, "no-configuration", "No configuration files", "%s %s.", path,
               problem);
}

/*
 * Whether a cluster could be reached from `folder`, going by its text alone. A repository also
 * holds templates and other clouds' code, whose faults are not gkeform's to report.
 */
static bool may_lead_to_cluster(FileSystem *fs, const char *folder, bool *configured)
{
    SCRATCH_ARENA(scratch);
    FileEntries entries = {0};
    fs_list(fs, scratch, folder, &entries);
    VEC_EACH(entry, &entries) {
        Bytes text;
        if (!module_file_name_counts(entry->name))
            continue;
        *configured = true;
        const char *path = path_join(scratch, folder, entry->name);
        if (text_ends(entry->name, ".gkeform") ||
            fs_read(fs, scratch, path, MODULE_FILE_MAX_BYTES, &text) ||
            strlen(text.data) != text.length || strstr(text.data, "kubernetes-engine") ||
            strstr(text.data, "google_container_") || strstr(text.data, "\"./") ||
            strstr(text.data, "\"../"))
            return true;
    }
    return *configured && fs_exists(fs, path_join(scratch, folder, ".terraform/modules"));
}

static void add_folders(Arena *arena, Diags *diags, FileSystem *fs, const char *path,
                        bool recursive, Strings *folders)
{
    bool is_folder = fs_is_folder(fs, path);
    bool searching = is_folder && recursive;
    bool configured = false;
    Strings found = {0};
    if (searching)
        roots_folders(arena, fs, path, &found);
    else
        VEC_PUSH(arena, &found, is_folder ? path_clean(arena, path) : path_folder(arena, path));
    VEC_EACH(folder, &found) {
        bool promising = may_lead_to_cluster(fs, *folder, &configured);
        if (promising || (configured && is_folder && !searching))
            VEC_PUSH(arena, folders, *folder);
    }
    if (is_folder && !configured)
        refuse_path(diags, path,
                    searching ? "holds no .tf file at any depth" : "holds no .tf file");
}

static Strings find_roots(Arena *arena, Diags *diags, const ProjectOptions *options, Strings paths,
                          bool recursive)
{
    Strings folders = {0};
    if (!paths.count)
        VEC_PUSH(arena, &paths, ".");
    VEC_EACH(path, &paths) {
        if (fs_exists(options->config.fs, *path))
            add_folders(arena, diags, options->config.fs, *path, recursive, &folders);
        else
            refuse_path(diags, *path, "does not exist");
    }
    return roots_among(arena, diags, options, &folders);
}

/* Adds the address of its cluster, or else of its pool. */
static void add_cluster(Arena *arena, const Rendered *rendered, Strings *addresses)
{
    const Resource *found = rendered_cluster(rendered);
    VEC_EACH(resource, &rendered->resources)
        found = !found && (*resource)->kind == &node_pool_kind ? *resource : found;
    if (found)
        VEC_PUSH(arena, addresses, found->address);
}

static ValidatedRoot validate_root(Arena *arena, Diags *diags, Project *project, const char *folder)
{
    ValidatedRoot validated = {folder};
    /* Who manages an object is for a plan to say: it is no fault of the files. */
    Strings ignored = {0};
    VEC_EACH(rule, &project->ignored)
        VEC_PUSH(arena, &ignored, *rule);
    VEC_PUSH(arena, &ignored, "left-to-terraform");
    project->ignored = ignored;

    Wanted *wanted = wanted_start(arena, project, NULL);
    wanted_collect(wanted);
    wanted_understand(wanted);
    validated.result = checks_run(wanted, &wanted->diags);
    for (size_t i = 0; i < wanted->call_count; i++)
        VEC_PUSH(arena, &validated.calls, wanted->calls[i]->address);
    VEC_EACH(rendered, &wanted->rendered)
        add_cluster(arena, *rendered, &validated.clusters);
    VEC_EACH(rendered, &wanted->understood)
        add_cluster(arena, *rendered, &validated.clusters);
    validated.blocks = wanted->understood.count;
    wanted_report(wanted, diags);
    return validated;
}

MOVE_KNOWS(Unchecked, 4);
MOVE_KNOWS(ValidatedRoot, 14);

static ValidatedRoot move_validated(Move *move, ValidatedRoot root)
{
    root.calls = move_strings(move, root.calls);
    root.clusters = move_strings(move, root.clusters);
    root.result.capacities = move_strings(move, root.result.capacities);
    MOVE_VEC(move, &root.result.unchecked);
    VEC_EACH(item, &root.result.unchecked)
        *item = (Unchecked){move_text(move, item->address), move_text(move, item->input),
                            move_text(move, item->reason), move_text(move, item->remedy)};
    return root;
}

Validation validate_paths(Arena *arena, Diags *diags, const ProjectOptions *options,
                          const Strings *paths, bool recursive)
{
    Validation validation = {0};
    if (!paths->count && !recursive) {
        Project *project = project_load(arena, diags, options);
        if (project)
            VEC_PUSH(arena, &validation, validate_root(arena, diags, project, "."));
        return validation;
    }
    Catalog *catalog = catalog_open(arena); /* it keeps what it has read */
    Strings roots = find_roots(arena, diags, options, *paths, recursive);
    VEC_EACH(folder, &roots) {
        SCRATCH_ARENA(scratch);
        Diags found = {.arena = scratch};
        Project *project = root_load(scratch, &found, options, *folder);
        if (project) {
            project->catalog = catalog;
            ValidatedRoot validated = validate_root(scratch, &found, project, *folder);
            VEC_PUSH(arena, &validation, move_validated(&(Move){scratch, arena}, validated));
        }
        diags_append_from(diags, &found, scratch);
    }
    return validation;
}
