/*
 * roots.h: the root modules in a tree of directories, for -recursive.
 */
#pragma once

#include "cli/project.h"

typedef struct Root {
    const char *dir; /* NULL for the working directory */
    Project *project;
} Root;

typedef VEC(Root) Roots;

/*
 * Loads each directory at or below `top` that has configuration files, and leaves out those that
 * another calls as a local module. Hidden directories and symbolic links are not entered. A
 * directory that cannot be loaded is reported and left out.
 */
Roots roots_find(Arena *arena, Diags *diags, const Run *run, const char *top);
