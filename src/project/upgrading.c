#include "project/upgrading.h"

#include "base/path.h"
#include "project/project.h"
#include "project/roots.h"
#include "project/sharing.h"

typedef struct Upgrading {
    Arena *arena;
    Diags *diags;
    const ProjectOptions *options;
    FileSystem *fs;
    bool recursive;
} Upgrading;

/* Loads a root as the options say, then with its own variables file and from `fs`. */
static const Config *load(const Upgrading *self, Diags *diags, const UpgradeRoot *root,
                          FileSystem *fs, ParsedModules *parsed)
{
    ConfigOptions options = self->options->config;
    if (root->shares_only)
        options = (ConfigOptions){.environment = options.environment};
    options.dir = root->dir;
    VEC(VariableFlag) variables = {0};
    if (root->var_file)
        VEC_PUSH(self->arena, &variables, (VariableFlag){true, root->var_file});
    for (size_t i = 0; i < options.variable_count; i++)
        VEC_PUSH(self->arena, &variables, options.variables[i]);
    options.variables = variables.items;
    options.variable_count = variables.count;
    options.fs = fs;
    options.parsed = parsed;
    options.shared_flags = self->recursive || root->shares_only;
    return project_load_config(self->arena, diags, &options);
}

/* The .tfvars files that Terraform would not load by itself: in `folder`, or one below it. */
static void find_var_files(Arena *arena, FileSystem *fs, const char *folder, bool below,
                           Strings *found)
{
    FileEntries entries = {0};
    fs_list(fs, arena, folder, &entries);
    VEC_EACH(entry, &entries) {
        if (below && module_file_name_counts(entry->name))
            return;
    }
    VEC_EACH(entry, &entries) {
        const char *path = path_join(arena, folder, entry->name);
        bool automatic =
            text_starts(entry->name, "terraform.") || text_contains(entry->name, ".auto.tfvars");
        if ((text_ends(entry->name, ".tfvars") || text_ends(entry->name, ".tfvars.json")) &&
            (below || !automatic) && entry->kind == FILE_REGULAR)
            VEC_PUSH(arena, found, path);
        else if (!below && *entry->name != '.' && entry->kind == FILE_FOLDER)
            find_var_files(arena, fs, path, true, found);
    }
}

/* One text serves every environment, so each variables file in sight counts as another caller. */
static void add_root(const Upgrading *self, UpgradeRoots *roots, UpgradeRoot plain)
{
    VEC_PUSH(self->arena, roots, plain);
    Strings files = {0};
    find_var_files(self->arena, self->fs, plain.dir ? plain.dir : ".", false, &files);
    ParsedModules parsed = {self->arena};
    VEC_EACH(file, &files) {
        Diags quiet = {.arena = self->arena};
        UpgradeRoot root = {plain.dir, *file, .shares_only = plain.shares_only};
        root.config = load(self, &quiet, &root, self->fs, &parsed);
        VEC_PUSH(self->arena, roots, root);
    }
}

/* Directories with errors, such as those of templates, do not hold up the others. */
static void pass_over(const Upgrading *self, const Diags *faults)
{
    Strings folders = {0};
    VEC_EACH(each, &faults->list) {
        const Source *source = (*each)->range.source;
        if ((*each)->severity == SEVERITY_ERROR && source && fs_exists(self->fs, source->name))
            strings_add_once(self->arena, &folders, path_folder(self->arena, source->name));
        else
            diag_add(self->diags, *each);
    }
    if (folders.count > 0)
        diag_warning(self->diags, NO_RANGE, "unreadable-directory", "Directories were passed over",
                     "There are errors in %s, so what needs those files was not upgraded or taken "
                     "into account. `gkeform validate` shows them.",
                     strings_prose(self->arena, &folders, "and"));
}

static bool find_roots(const Upgrading *self, UpgradeRequest *request, Diags *faults)
{
    if (!self->recursive) {
        const Project *project = project_load(self->arena, self->diags, self->options);
        if (project)
            add_root(self, &request->roots,
                     (UpgradeRoot){.config = project->config, .state = project->state});
        return !diags_failed(self->diags);
    }
    Strings folders = {0};
    roots_folders(self->arena, self->fs, ".", &folders);
    Roots found = roots_load(self->arena, faults, self->options, &folders);
    VEC_EACH(root, &found)
        add_root(self, &request->roots,
                 (UpgradeRoot){root->dir, NULL, root->project->config, root->project->state});
    request->passed_over = faults;
    return true;
}

/* Adds the other directories that read a file which `upgrade` changes. False if there is none. */
static bool add_sharers(const Upgrading *self, UpgradeRoots *roots, const Upgrade *upgrade)
{
    Configs known = {0};
    Strings files = {0};
    VEC_EACH(root, roots)
        if (root->config)
            VEC_PUSH(self->arena, &known, root->config);
    VEC_EACH(change, &upgrade->changes)
        VEC_PUSH(self->arena, &files, change->path);
    Sharers sharers = sharing_find(self->arena, self->fs, &known, &files);
    VEC_EACH(sharer, &sharers) {
        Diags quiet = {.arena = self->arena};
        UpgradeRoot root = {sharer->dir, .shares_only = true};
        root.config = load(self, &quiet, &root, self->fs, NULL);
        if (root.config)
            config_read_state(self->arena, &quiet, root.config, NULL, &root.state);
        add_root(self, roots, root);
    }
    return sharers.count > 0;
}

static bool confirm(const Upgrading *self, const UpgradeRequest *request, const Upgrade *upgrade)
{
    FileSystem *rewritten = fs_memory(self->arena, &upgrade->overlay, self->fs);
    UpgradeRoots after = {0};
    ParsedModules parsed = {self->arena};
    VEC_EACH(root, &request->roots) {
        if (!root->var_file) /* the roots of one directory stand together, this one first */
            parsed.by_dir = (Map){0};
        Diags quiet = {.arena = self->arena};
        UpgradeRoot reloaded = *root;
        reloaded.config = load(self, &quiet, root, rewritten, &parsed);
        VEC_PUSH(self->arena, &after, reloaded);
    }
    return upgrade_confirm(self->arena, self->diags, request, upgrade, &after);
}

Upgraded upgrading_run(Arena *arena, Diags *diags, const ProjectOptions *options,
                       UpgradeRequest request, bool recursive)
{
    const Upgrading self = {arena, diags, options, options->config.fs, recursive};
    Diags faults = {.arena = arena};
    if (!find_roots(&self, &request, &faults))
        return (Upgraded){0};
    const Upgrade *upgrade = upgrade_plan(arena, diags, &request);
    if (upgrade && add_sharers(&self, &request.roots, upgrade))
        upgrade = upgrade_plan(arena, diags, &request);
    pass_over(&self, &faults);
    bool sound = upgrade && !diags_failed(diags) &&
                 (!upgrade->changes.count || confirm(&self, &request, upgrade));
    return (Upgraded){sound ? upgrade : NULL, diags_failed(&faults)};
}
