#include "report/upgrade.h"
#include "base/path.h"
#include "cli/command.h"
#include "cli/write_files.h"
#include "project/roots.h"

/* Loads a root as the flags say, then with its own variables file and `overlay`, if any. */
static const Config *load(Run *run, Diags *diags, const UpgradeRoot *root, const Map *overlay)
{
    ConfigOptions options = project_options(run->arena, run, root->dir);
    VEC(VariableFlag) variables = {0};
    if (root->var_file)
        VEC_PUSH(run->arena, &variables, (VariableFlag){true, root->var_file});
    for (size_t i = 0; i < options.variable_count; i++)
        VEC_PUSH(run->arena, &variables, options.variables[i]);
    options.variables = variables.items;
    options.variable_count = variables.count;
    options.overlay = overlay;
    options.shared_flags = flag_on(&run->args, FLAG_RECURSIVE);
    return config_load(run->arena, diags, &options);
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
static void add_root(Run *run, UpgradeRoots *roots, const char *dir, const Project *project)
{
    VEC_PUSH(run->arena, roots, (UpgradeRoot){dir, NULL, project->config, project->state});
    Strings files = {0};
    find_var_files(run->arena, dir ? dir : ".", false, &files);
    VEC_EACH(file, &files) {
        Diags quiet = {.arena = run->arena};
        UpgradeRoot root = {dir, *file};
        root.config = load(run, &quiet, &root, NULL);
        VEC_PUSH(run->arena, roots, root);
    }
}

/* Directories with errors, such as those of templates, do not hold up the others. */
static void pass_over(Run *run, const Diags *faults)
{
    Strings folders = {0};
    VEC_EACH(each, &faults->list) {
        const Source *source = (*each)->range.source;
        if ((*each)->severity == SEVERITY_ERROR && source && file_exists(source->name))
            strings_add_once(run->arena, &folders, path_folder(run->arena, source->name));
        else
            diag_add(&run->diags, *each);
    }
    if (folders.count > 0)
        diag_warning(&run->diags, NO_RANGE, "unreadable-directory", "Directories were passed over",
                     "There are errors in %s, so what needs those files was not upgraded or taken "
                     "into account. `gkeform validate` shows them.",
                     strings_prose(run->arena, &folders, "and"));
}

static bool find_roots(Run *run, UpgradeRequest *request, Diags *faults)
{
    if (!flag_on(&run->args, FLAG_RECURSIVE)) {
        const Project *project = project_open(run);
        if (project)
            add_root(run, &request->roots, NULL, project);
        return !diags_failed(&run->diags);
    }
    Strings folders = {0};
    roots_folders(run->arena, ".", &folders);
    Roots found = roots_load(run->arena, faults, run, &folders);
    VEC_EACH(root, &found)
        add_root(run, &request->roots, root->dir, root->project);
    request->passed_over = faults;
    return true;
}

static bool read_release(Run *run, const Catalog *catalog, Flag flag, const Version **release)
{
    const char *text = flag_text(&run->args, flag);
    Version *version = ARENA_NEW(run->arena, Version);
    *release = text ? version : NULL;
    if (!text || upgrade_release_named(run->arena, catalog, text, version))
        return true;
    size_t count = 0;
    const Version *known = catalog_versions(catalog, &count);
    run_usage_error(run, "-%s=%s is no release that gkeform knows. It knows those from %s to %s.",
                    flag_rows[flag].name, text, version_text(run->arena, known[0]),
                    version_text(run->arena, known[count - 1]));
    return false;
}

static bool confirm(Run *run, const UpgradeRequest *request, const Upgrade *upgrade)
{
    UpgradeRoots after = {0};
    VEC_EACH(root, &request->roots) {
        Diags quiet = {.arena = run->arena};
        UpgradeRoot reloaded = *root;
        reloaded.config = load(run, &quiet, root, &upgrade->overlay);
        VEC_PUSH(run->arena, &after, reloaded);
    }
    return upgrade_confirm(run->arena, &run->diags, request, upgrade, &after);
}

static int upgrade(Run *run)
{
    UpgradeRequest request = {catalog_open(run->arena), .call = flag_text(&run->args, FLAG_CALL),
                              .real_path = file_real_path};
    if (!read_release(run, request.catalog, FLAG_TO, &request.to) ||
        !read_release(run, request.catalog, FLAG_FROM, &request.from))
        return EXIT_ERROR;
    if (request.from && request.to && version_compare(*request.from, *request.to) > 0)
        return run_usage_error(run, "-from is later than -to, and gkeform does not downgrade.");
    Diags faults = {.arena = run->arena};
    if (!find_roots(run, &request, &faults))
        return EXIT_ERROR;

    const Upgrade *result = upgrade_plan(run->arena, &run->diags, &request);
    pass_over(run, &faults);
    bool write = flag_on(&run->args, FLAG_WRITE);
    if (!result || diags_failed(&run->diags) ||
        (result->changes.count && !confirm(run, &request, result)) ||
        (write && !write_files(run->arena, &run->diags, &result->changes)))
        return EXIT_ERROR;

    if (run_format_is(run, "json"))
        run_print_json(run, upgrade_json(run->arena, result, write));
    else if (run_format_is(run, "markdown"))
        run_print(run, upgrade_markdown(run->arena, result, write));
    else
        run_print(run, upgrade_text(run->arena, &run->out, result, write));
    return diags_failed(&faults) || upgrade_needs_person(result) ? EXIT_ATTENTION : EXIT_OK;
}

const Command upgrade_command = {
    .name = "upgrade",
    .summary = "Rewrite the calls for a later release of the module",
    .description =
        "Moves each call to a later release and keeps what it builds: it changes the version, "
        "renames, reshapes and drops inputs, and pins defaults that have changed. Comments and "
        "layout stay. It shows a diff, and a report of what touches these calls, worst first; "
        "-write makes the change. It works offline.\n\n"
        "If a bot has raised the version already, give the old one with -from, and "
        "with -call name the call if it is not all of them.\n\n"
        "The exit code is 2 when something is left for a person to decide.",
    .flags = FLAGS(FLAG_TO, FLAG_FROM, FLAG_CALL, FLAG_WRITE, FLAG_RECURSIVE, CONFIG_FLAGS),
    .formats = WORDS("json", "markdown"),
    .run = upgrade,
};
