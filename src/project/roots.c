#include "project/roots.h"

#include "base/path.h"

void roots_folders(Arena *arena, FileSystem *fs, const char *top, Strings *found)
{
    const char *folder = path_clean(arena, top);
    FileEntries entries = {0};
    fs_list(fs, arena, folder, &entries);
    bool configured = false;
    VEC_EACH(entry, &entries)
        configured |= module_file_name_counts(entry->name);
    if (configured)
        strings_add_once(arena, found, folder);
    VEC_EACH(entry, &entries)
        if (*entry->name != '.' && entry->kind == FILE_FOLDER && !entry->is_link)
            roots_folders(arena, fs, path_join(arena, folder, entry->name), found);
}

Roots roots_load(Arena *arena, Diags *diags, const ProjectOptions *options, const Strings *folders)
{
    FileSystem *fs = options->config.fs;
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
            map_put(arena, &called, fs_real_path(fs, arena, modules[i]->dir), modules[i]);
    }
    Roots roots = {0};
    VEC_EACH(root, &loaded) {
        if (!map_has(&called, fs_real_path(fs, arena, config_root(root->project->config)->dir)))
            VEC_PUSH(arena, &roots, *root);
    }
    return roots;
}
