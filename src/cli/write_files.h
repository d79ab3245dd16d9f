/*
 * write_files.h: changes several of the user's files together, or none of them.
 */
#pragma once

#include "base/diag.h"
#include "lang/syntax/edit.h"

/*
 * Refuses a file that is read-only or no longer holds its `before`, and a new one that exists.
 * Makes the folders of new files. Modes and symbolic links are kept. False after an error.
 */
bool write_files(Arena *arena, Diags *diags, const FileChanges *changes);
