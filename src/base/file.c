#include "base/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/path.h"
#include "base/random.h"

int file_read_open(Arena *arena, int descriptor, size_t limit, Bytes *content)
{
    struct stat status;
    if (fstat(descriptor, &status) != 0)
        return errno;
    if (S_ISREG(status.st_mode) && (size_t)status.st_size > limit)
        return EFBIG;

    size_t expected = S_ISREG(status.st_mode) ? (size_t)status.st_size + 1 : 1;
    Buf buf = {arena, arena_alloc(arena, expected, 1), 0, expected};
    char chunk[16 << 10];
    for (ssize_t got; (got = read(descriptor, chunk, sizeof chunk)) != 0;) {
        if (got < 0 && errno != EINTR)
            return errno;
        buf_add_n(&buf, chunk, got < 0 ? 0 : (size_t)got);
        if (buf.length > limit)
            return EFBIG;
    }
    *content = (Bytes){buf_text(&buf), buf.length};
    return 0;
}

int file_read(Arena *arena, const char *path, size_t limit, Bytes *content)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return errno;
    int error = file_read_open(arena, descriptor, limit, content);
    close(descriptor);
    return error;
}

int file_write_open(int descriptor, Bytes content)
{
    for (size_t done = 0; done < content.length;) {
        ssize_t wrote = write(descriptor, content.data + done, content.length - done);
        if (wrote < 0 && errno != EINTR)
            return errno;
        done += wrote < 0 ? 0 : (size_t)wrote;
    }
    return 0;
}

int file_stage(Arena *arena, const char *path, Bytes content, mode_t mode, StagedFile *staged)
{
    const char *real = file_real_path(arena, path);
    staged->path = real ? real : path;
    staged->temporary = text_format(arena, "%s/.gkeform-%s.tmp", path_folder(arena, staged->path),
                                    random_text(arena, HEX_DIGITS, 12));
    struct stat old;
    bool exists = stat(staged->path, &old) == 0;
    int descriptor =
        open(staged->temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, exists ? 0600 : mode);
    if (descriptor < 0)
        return errno;

    int error = file_write_open(descriptor, content);
    if (!error && exists && geteuid() == 0 && fchown(descriptor, old.st_uid, old.st_gid) != 0 &&
        errno != EPERM)
        error = errno;
    if (!error &&
        ((exists && fchmod(descriptor, old.st_mode & 07777) != 0) || fsync(descriptor) != 0))
        error = errno;
    if (close(descriptor) != 0 && !error)
        error = errno;
    if (error)
        file_discard(staged);
    return error;
}

int file_commit(const StagedFile *staged)
{
    if (rename(staged->temporary, staged->path) != 0) {
        int error = errno;
        file_discard(staged);
        return error;
    }
    /* The new name survives a power cut only once its folder is on disk. */
    SCRATCH_ARENA(scratch);
    int folder = open(path_folder(scratch, staged->path), O_RDONLY | O_CLOEXEC);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
    return 0;
}

void file_discard(const StagedFile *staged)
{
    unlink(staged->temporary);
}

int file_replace(const char *path, Bytes content, mode_t mode)
{
    SCRATCH_ARENA(scratch);
    StagedFile staged;
    int error = file_stage(scratch, path, content, mode, &staged);
    return error ? error : file_commit(&staged);
}

int file_list(Arena *arena, const char *folder, Strings *names)
{
    *names = (Strings){0};
    DIR *listing = opendir(folder);
    if (!listing)
        return errno;
    for (const struct dirent *entry; (entry = readdir(listing));)
        if (!text_in(entry->d_name, WORDS(".", "..")))
            VEC_PUSH(arena, names, text_copy(arena, entry->d_name));
    closedir(listing);
    strings_sort(names);
    return 0;
}

int file_make_folders(const char *path, mode_t mode)
{
    SCRATCH_ARENA(scratch);
    char *prefix = text_copy(scratch, text_format(scratch, "%s/", path));
    for (char *slash = strchr(prefix + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        int error = mkdir(prefix, mode) == 0 ? 0 : errno;
        if (error && !file_is_folder(prefix))
            return error == EEXIST ? ENOTDIR : error;
        *slash = '/';
    }
    return 0;
}

bool file_exists(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0;
}

bool file_is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

const char *file_real_path(Arena *arena, const char *path)
{
    char real[PATH_MAX];
    return realpath(path, real) ? text_copy(arena, real) : NULL;
}

Bytes bytes_of(const char *text)
{
    return (Bytes){text, strlen(text)};
}
