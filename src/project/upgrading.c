#include "project/upgrading.h"

#include "base/path.h"
#include "project/roots.h"

typedef struct Upgrading {
    Arena *arena;
    Diags *diags;
    const ProjectOptions *options;
    bool recursive;
} Upgrading;

/* Loads a root as the options say, then with its own variables file and `overlay`, if any. */
static const Config *load(const Upgrading *self, Diags *diags, const UpgradeRoot *root,
                          const Map *overlay)
{
    ConfigOptions options = self->options->config;
    options.dir = root->dir;
    VEC(VariableFlag) variables = {0};
    if (root->var_file)
        VEC_PUSH(self->arena, &variables, (VariableFlag){true, root->var_file});
    for (size_t i = 0; i < options.variable_count; i++)
        VEC_PUSH(self->arena, &variables, options.variables[i]);
    options.variables = variables.items;
    options.variable_count = variables.count;
    options.overlay = overlay;
    options.shared_flags = self->recursive;
    return config_load(self->arena, diags, &options);
}

/* The .tfvars files that Terraform would not load by itself: in `folder`, or one below it. */
static void find_var_files(Arena *arena, const char *folder, bool below, Strings *found)
{
    Strings names = {0};
    file_list(arena, folder, &names);
    VEC_EACH(name, &names) {
        if (below && module_file_name_counts(*name))
            return;
    }
    VEC_EACH(name, &names) {
        const char *path = path_join(arena, folder, *name);
        bool automatic = text_starts(*name, "terraform.") || text_contains(*name, ".auto.tfvars");
        if ((text_ends(*name, ".tfvars") || text_ends(*name, ".tfvars.json")) &&
            (below || !automatic))
            VEC_PUSH(arena, found, path);
        else if (!below && **name != '.' && file_is_folder(path))
            find_var_files(arena, path, true, found);
    }
}

/* One text serves every environment, so each variables file in sight counts as another caller. */
static void add_root(const Upgrading *self, UpgradeRoots *roots, const char *dir,
                     const Project *project)
{
    VEC_PUSH(self->arena, roots, (UpgradeRoot){dir, NULL, project->config, project->state});
    Strings files = {0};
    find_var_files(self->arena, dir ? dir : ".", false, &files);
    VEC_EACH(file, &files) {
        Diags quiet = {.arena = self->arena};
        UpgradeRoot root = {dir, *file};
        root.config = load(self, &quiet, &root, NULL);
        VEC_PUSH(self->arena, roots, root);
    }
}

/* Directories with errors, such as those of templates, do not hold up the others. */
static void pass_over(const Upgrading *self, const Diags *faults)
{
    Strings folders = {0};
    VEC_EACH(each, &faults->list) {
        const Source *source = (*each)->range.source;
        if ((*each)->severity == SEVERITY_ERROR && source && file_exists(source->name))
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
            add_root(self, &request->roots, NULL, project);
        return !diags_failed(self->diags);
    }
    Strings folders = {0};
    roots_folders(self->arena, ".", &folders);
    Roots found = roots_load(self->arena, faults, self->options, &folders);
    VEC_EACH(root, &found)
        add_root(self, &request->roots, root->dir, root->project);
    request->passed_over = faults;
    return true;
}

static bool confirm(const Upgrading *self, const UpgradeRequest *request, const Upgrade *upgrade)
{
    UpgradeRoots after = {0};
    VEC_EACH(root, &request->roots) {
        Diags quiet = {.arena = self->arena};
        UpgradeRoot reloaded = *root;
        reloaded.config = load(self, &quiet, root, &upgrade->overlay);
        VEC_PUSH(self->arena, &after, reloaded);
    }
    return upgrade_confirm(self->arena, self->diags, request, upgrade, &after);
}

Upgraded upgrading_run(Arena *arena, Diags *diags, const ProjectOptions *options,
                       UpgradeRequest request, bool recursive)
{
    const Upgrading self = {arena, diags, options, recursive};
    Diags faults = {.arena = arena};
    request.real_path = file_real_path;
    if (!find_roots(&self, &request, &faults))
        return (Upgraded){0};
    const Upgrade *upgrade = upgrade_plan(arena, diags, &request);
    pass_over(&self, &faults);
    bool sound = upgrade && !diags_failed(diags) &&
                 (!upgrade->changes.count || confirm(&self, &request, upgrade));
    return (Upgraded){sound ? upgrade : NULL, diags_failed(&faults)};
}
