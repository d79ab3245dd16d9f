#include "project/validate.h"

#include <string.h>

#include "base/path.h"
#include "project/checks.h"
#include "project/roots.h"

static void refuse_path(Diags *diags, const char *path, const char *problem)
{
    diag_error(diags, NO_RANGE, "no-configuration", "No configuration files", "%s %s.", path,
               problem);
}

/*
 * Whether a call could be reached from `folder`, going by its text alone. A repository also holds
 * templates and other clouds' code, whose faults are not gkeform's to report.
 */
static bool may_lead_to_call(FileSystem *fs, const char *folder, bool *configured)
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
            strstr(text.data, "\"./") || strstr(text.data, "\"../"))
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
        bool promising = may_lead_to_call(fs, *folder, &configured);
        if (promising || (configured && is_folder && !searching))
            strings_add_once(arena, folders, *folder);
    }
    if (is_folder && !configured)
        refuse_path(diags, path,
                    searching ? "holds no .tf file at any depth" : "holds no .tf file");
}

static Roots find_roots(Arena *arena, Diags *diags, const ProjectOptions *options, Strings paths,
                        bool recursive)
{
    Strings folders = {0};
    if (!paths.count && !recursive) {
        Roots roots = {0};
        Project *project = project_load(arena, diags, options);
        if (project)
            VEC_PUSH(arena, &roots, (Root){NULL, project});
        return roots;
    }
    if (!paths.count)
        VEC_PUSH(arena, &paths, ".");
    VEC_EACH(path, &paths) {
        if (fs_exists(options->config.fs, *path))
            add_folders(arena, diags, options->config.fs, *path, recursive, &folders);
        else
            refuse_path(diags, *path, "does not exist");
    }
    return roots_load(arena, diags, options, &folders);
}

static ValidatedRoot validate_root(Arena *arena, Diags *diags, const Root *root)
{
    ValidatedRoot validated = {root->dir ? root->dir : "."};
    /* Who manages an object is for a plan to say: it is no fault of the files. */
    VEC_PUSH(arena, &root->project->ignored, "left-to-terraform");
    Wanted *wanted = wanted_start(arena, root->project, NULL);
    wanted_collect(wanted);
    validated.result = checks_run(wanted, &wanted->diags);
    for (size_t i = 0; i < wanted->call_count; i++)
        VEC_PUSH(arena, &validated.calls, wanted->calls[i]->address);
    wanted_report(wanted, diags);
    return validated;
}

Validation validate_paths(Arena *arena, Diags *diags, const ProjectOptions *options,
                          const Strings *paths, bool recursive)
{
    Validation validation = {0};
    Roots roots = find_roots(arena, diags, options, *paths, recursive);
    VEC_EACH(root, &roots) {
        root->project->catalog = roots.items[0].project->catalog; /* it keeps what it has read */
        VEC_PUSH(arena, &validation, validate_root(arena, diags, root));
    }
    return validation;
}
