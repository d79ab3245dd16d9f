#include "cli/write_files.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/path.h"

/* Both texts are on the disk before any file changes, so undoing needs no more space. */
typedef struct Swap {
    const FileChange *change;
    StagedFile after, before;
    bool done;
} Swap;

static const char *obstacle(Arena *arena, const FileChange *change, mode_t *mode)
{
    struct stat status;
    bool exists = stat(change->path, &status) == 0;
    if (!change->before.data)
        return exists ? "it exists already" : NULL;
    if (!exists || access(change->path, W_OK) != 0)
        return strerror(errno);
    /* access() lets the superuser write to anything. */
    if (!(status.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)))
        return "it is read-only";
    *mode = status.st_mode & 0777;
    Bytes now;
    bool unchanged = file_read(arena, change->path, change->before.length, &now) == 0 &&
                     now.length == change->before.length &&
                     memcmp(now.data, change->before.data, now.length) == 0;
    return unchanged ? NULL : "it changed after gkeform read it";
}

static int stage_text(Arena *arena, const char *path, Bytes text, mode_t mode, StagedFile *staged)
{
    int error = text.data ? file_stage(arena, path, text, mode, staged) : 0;
    if (error)
        *staged = (StagedFile){0};
    return error;
}

static const char *stage(Arena *arena, Swap *swap)
{
    const FileChange *change = swap->change;
    mode_t mode = 0644;
    const char *problem = obstacle(arena, change, &mode);
    if (problem)
        return problem;
    int error = change->before.data ? 0 : file_make_folders(path_folder(arena, change->path), 0755);
    if (!error)
        error = stage_text(arena, change->path, change->after, mode, &swap->after);
    if (!error)
        error = stage_text(arena, change->path, change->before, mode, &swap->before);
    return error ? strerror(error) : NULL;
}

/* Puts a staged text in place; with none, removes the file. */
static int install(const char *path, StagedFile *staged)
{
    if (!staged->temporary)
        return unlink(path) == 0 ? 0 : errno;
    int error = file_commit(staged);
    if (!error)
        *staged = (StagedFile){0};
    return error;
}

/* Undoes a swap if asked, and removes what is still staged. */
static void finish(Diags *diags, Swap *swap, bool undo)
{
    int error = undo && swap->done ? install(swap->change->path, &swap->before) : 0;
    if (error)
        diag_error(diags, NO_RANGE, "write-failed", "Cannot restore a file",
                   "%s has its new content after all, because putting the old back failed: %s.",
                   swap->change->path, strerror(error));
    if (swap->after.temporary)
        file_discard(&swap->after);
    if (swap->before.temporary)
        file_discard(&swap->before);
}

bool write_files(Arena *arena, Diags *diags, const FileChanges *changes)
{
    Swap *swaps = ARENA_ARRAY(arena, Swap, changes->count);
    const char *problem = NULL;
    const char *path = NULL;
    for (size_t i = 0; i < changes->count && !problem; i++) {
        swaps[i].change = &changes->items[i];
        path = changes->items[i].path;
        problem = stage(arena, &swaps[i]);
    }
    for (size_t i = 0; i < changes->count && !problem; i++) {
        path = changes->items[i].path;
        int error = install(path, &swaps[i].after);
        swaps[i].done = !error;
        problem = error ? strerror(error) : NULL;
    }
    if (problem)
        diag_error(diags, NO_RANGE, "write-failed", "Cannot write a file",
                   "%s cannot be written: %s. No file was changed.", path, problem);
    for (size_t i = 0; i < changes->count; i++)
        finish(diags, &swaps[i], problem != NULL);
    return !problem;
}
