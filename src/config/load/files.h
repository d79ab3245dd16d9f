/*
 * files.h: which files of a directory are configuration, and reading them.
 */
#pragma once

#include "config/load/module.h"

typedef VEC(ModuleFile) ModuleFiles;

/* Parses the directory's files in Terraform's order. False if it cannot be listed. */
bool files_read_module(Arena *arena, Diags *diags, const char *dir, const ModuleOptions *options,
                       ModuleFiles *files);

/* Returns a file's text, from `overlay` if that has it. Reports a failure and returns NULL. */
Source *files_read_source(Arena *arena, Diags *diags, const char *path, const Map *overlay);
