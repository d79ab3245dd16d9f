#include "project/project.h"

extern char **environ; /* NOLINT(readability-redundant-declaration): only glibc declares it */

ConfigOptions project_options(Arena *arena, const Run *run, const char *dir)
{
    VEC(VariableFlag) variables = {0};
    VEC_EACH(use, &run->args.flags)
        if (use->flag == FLAG_VAR || use->flag == FLAG_VAR_FILE)
            VEC_PUSH(arena, &variables, (VariableFlag){use->flag == FLAG_VAR_FILE, use->value});
    Strings sets = flag_list(arena, &run->args, FLAG_SET);
    return (ConfigOptions){.dir = dir,
                           .cwd = run->started_in,
                           .variables = variables.items,
                           .variable_count = variables.count,
                           .sets = sets.items,
                           .set_count = sets.count,
                           .environment = (const char *const *)environ};
}

Project *project_load(Arena *arena, Diags *diags, const Run *run, const ConfigOptions *options)
{
    Project *project = ARENA_NEW(arena, Project);
    project->config = config_load(arena, diags, options);
    if (!project->config || !config_read_state(arena, diags, project->config,
                                               flag_text(&run->args, FLAG_STATE), &project->state))
        return NULL;
    project->catalog = catalog_open(arena);
    project->ignored = flag_list(arena, &run->args, FLAG_IGNORE);
    return project;
}

Project *project_open(Run *run)
{
    ConfigOptions options = project_options(run->arena, run, NULL);
    Project *project = project_load(run->arena, &run->diags, run, &options);
    if (!project || config_root(project->config)->file_count)
        return project;
    const char *here = file_real_path(run->arena, ".");
    diag_error(&run->diags, NO_RANGE, "no-configuration", "No configuration files",
               "%s holds no .tf file. Run gkeform where you would run Terraform, or name that "
               "directory with -chdir=DIR.",
               here ? here : "This directory");
    return NULL;
}
