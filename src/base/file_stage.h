/*
 * file_stage.h: a write in two halves, of which only the first is likely to fail. Private to
 * file_write.c and file_changes.c.
 */
#pragma once

#include "base/file.h"

typedef struct StagedFile {
    const char *path;      /* behind its symbolic links */
    const char *temporary; /* holds the content; NULL if the file is to be overwritten */
    Bytes content;
} StagedFile;

int file_stage(Arena *arena, const char *path, Bytes content, mode_t mode, StagedFile *staged);
int file_commit(StagedFile *staged);

/* Removes the temporary file, if it is still there. */
void file_discard(StagedFile *staged);

/* An unused, hidden name beside `path`. */
const char *file_temporary_name(Arena *arena, const char *path);
