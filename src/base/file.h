/*
 * file.h: whole files and folders. Each function returns 0 or an errno value, for `strerror`.
 */
#pragma once

#include <sys/types.h>

#include "base/text.h"

typedef struct Bytes {
    const char *data; /* followed by a NUL that `length` does not count */
    size_t length;
} Bytes;

/* EFBIG when it holds more than `limit` bytes. */
int file_read(Arena *arena, const char *path, size_t limit, Bytes *content);

/* The same for an open descriptor, such as standard input. */
int file_read_open(Arena *arena, int descriptor, size_t limit, Bytes *content);

/* Writes all of `content`, through short writes and signals. */
int file_write_open(int descriptor, Bytes content);

/*
 * Replaces a file so that a reader, or a crash, sees all of the old content or all of the new. An
 * existing file keeps its mode and the links that lead to it; a new one gets `mode`.
 */
int file_replace(const char *path, Bytes content, mode_t mode);

/* The two halves of `file_replace`, for changing several files together. */
typedef struct StagedFile {
    const char *path;
    const char *temporary;
} StagedFile;

int file_stage(Arena *arena, const char *path, Bytes content, mode_t mode, StagedFile *staged);
int file_commit(const StagedFile *staged);
void file_discard(const StagedFile *staged);

/* The names in a folder, sorted, without "." and "..". */
int file_list(Arena *arena, const char *folder, Strings *names);

/* Makes a folder and any that lead to it. */
int file_make_folders(const char *path, mode_t mode);

/* Both follow symbolic links. */
bool file_exists(const char *path);
bool file_is_folder(const char *path);

/* The absolute path with no links in it, or NULL with errno set. */
const char *file_real_path(Arena *arena, const char *path);

/* The bytes of a NUL-terminated text. */
Bytes bytes_of(const char *text);
