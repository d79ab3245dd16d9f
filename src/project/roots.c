#include "project/roots.h"

#include <sys/stat.h>

#include "base/path.h"

void roots_folders(Arena *arena, const char *top, Strings *found)
{
    const char *folder = path_clean(arena, top);
    Strings names = {0};
    file_list(arena, folder, &names);
    bool configured = false;
    VEC_EACH(name, &names)
        configured |= module_file_name_counts(*name);
    if (configured)
        strings_add_once(arena, found, folder);
    VEC_EACH(name, &names) {
        const char *path = path_join(arena, folder, *name);
        struct stat status;
        if (**name != '.' && lstat(path, &status) == 0 && S_ISDIR(status.st_mode))
            roots_folders(arena, path, found);
    }
}

static const char *real_folder(Arena *arena, const Module *module)
{
    const char *real = file_real_path(arena, module->dir);
    return real ? real : module->dir;
}

Roots roots_load(Arena *arena, Diags *diags, const ProjectOptions *options, const Strings *folders)
{
    Roots loaded = {0};
    Map called = {0};
    VEC_EACH(folder, folders) {
        const char *dir = text_equal(*folder, ".") ? NULL : *folder;
        ProjectOptions own = *options;
        own.config.dir = dir;
        own.config.shared_flags = true;
        own.may_be_empty = true;
        Diags found = {.arena = arena};
        Project *project = project_load(arena, &found, &own);
        diags_append(diags, &found);
        if (!project)
            continue;
        VEC_PUSH(arena, &loaded, (Root){dir, project});
        size_t count = 0;
        const Module *const *modules = config_modules(project->config, &count);
        for (size_t i = 1; i < count; i++)
            map_put(arena, &called, real_folder(arena, modules[i]), modules[i]);
    }
    Roots roots = {0};
    VEC_EACH(root, &loaded) {
        if (!map_has(&called, real_folder(arena, config_root(root->project->config))))
            VEC_PUSH(arena, &roots, *root);
    }
    return roots;
}
