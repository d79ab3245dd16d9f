/*
 * files.h: which files of a directory are configuration, and reading them.
 */
#pragma once

#include "config/load/module.h"

typedef VEC(ModuleFile) ModuleFiles;

/* Parses the directory's files in Terraform's order. False if it cannot be listed. */
bool files_read_module(Arena *arena, Diags *diags, const char *dir, const ModuleOptions *options,
                       ModuleFiles *files);

/*
 * Returns a file's text, or reports why not and returns NULL. Only a file that the user has `given`
 * by its path may be a pipe.
 */
Source *files_read_source(Arena *arena, Diags *diags, FileSystem *fs, const char *path, bool given);

/* Whether `path` may be read after files that took `memory` bytes. Reports the limit if not. */
bool files_have_room(Diags *diags, size_t memory, const char *path);
