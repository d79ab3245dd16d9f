/*
 * roots.h: the root modules in a tree of directories, for -recursive.
 */
#pragma once

#include "project/project.h"

typedef struct Root {
    const char *dir; /* NULL for the working directory */
    Project *project;
} Root;

typedef VEC(Root) Roots;

/*
 * Adds each directory at or below `top` that has configuration files. Hidden directories and
 * symbolic links are not entered.
 */
void roots_folders(Arena *arena, FileSystem *fs, const char *top, Strings *found);

/*
 * Loads the directories, and leaves out those that another calls as a local module. One that cannot
 * be loaded is reported and left out.
 */
Roots roots_load(Arena *arena, Diags *diags, const ProjectOptions *options, const Strings *folders);
