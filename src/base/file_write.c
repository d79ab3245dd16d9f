#include "base/file_write.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file_stage.h"
#include "base/signals.h"

enum { MOST_LINKS = 40 };

static const char *const reserved_endings[] = {
    ".tf",      ".tf.json",        ".tofu", ".tofu.json",   ".gkeform",          ".tfvars",
    ".tfstate", ".tfstate.backup", ".hcl",  ".tfvars.json", ".record.json.lock", ".record.json",
};

const char *file_link_target(Arena *arena, const char *path)
{
    char target[PATH_MAX];
    for (int links = 0; links < MOST_LINKS; links++) {
        ssize_t length = readlink(path, target, sizeof target);
        if (length <= 0)
            break;
        int folder = *target == '/' ? 0 : (int)(text_last_part(path, '/') - path);
        path = text_format(arena, "%.*s%.*s", folder, path, (int)length, target);
    }
    return path;
}

bool file_has_hard_links(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_nlink > 1;
}

int file_check_writable(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return errno == ENOENT ? 0 : errno;
    if (!S_ISREG(status.st_mode))
        return S_ISDIR(status.st_mode) ? EISDIR : FILE_NOT_REGULAR;
    /* access() lets the superuser write to anything. */
    if (!(status.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)))
        return FILE_READ_ONLY;
    return access(path, W_OK) == 0 ? 0 : errno;
}

int file_check_output(const char *path)
{
    SCRATCH_ARENA(scratch);
    const char *target = file_link_target(scratch, path);
    for (size_t i = 0; i < COUNT_OF(reserved_endings); i++)
        if (text_ends(path, reserved_endings[i]) || text_ends(target, reserved_endings[i]))
            return FILE_RESERVED_NAME;
    return file_check_writable(path);
}

static bool is_open_as(int descriptor, const struct stat *file)
{
    struct stat status;
    return fstat(descriptor, &status) == 0 && status.st_dev == file->st_dev &&
           status.st_ino == file->st_ino;
}

static bool holds_something_else(const char *path, const char *start)
{
    struct stat status;
    if (stat(path, &status) != 0 || status.st_size == 0 || is_open_as(STDOUT_FILENO, &status) ||
        is_open_as(STDERR_FILENO, &status))
        return false;
    SCRATCH_ARENA(scratch);
    char *first = arena_alloc(scratch, strlen(start) + 1, 1);
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return true;
    bool same = read(descriptor, first, strlen(start)) > 0 && text_equal(first, start);
    close(descriptor);
    return !same;
}

int file_open_log(const char *path, const char *start, int *descriptor)
{
    int error = file_check_output(path);
    if (!error && holds_something_else(path, start))
        return EEXIST;
    if (error && error != FILE_NOT_REGULAR)
        return error;
    /* Without O_NONBLOCK, a pipe that nobody reads would hold the command up for ever. */
    *descriptor =
        open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC | O_NOCTTY | O_NONBLOCK, 0600);
    if (*descriptor < 0)
        return errno;
    fcntl(*descriptor, F_SETFL, O_APPEND);
    return 0;
}

int file_replace(const char *path, Bytes content, mode_t mode)
{
    SCRATCH_ARENA(scratch);
    BLOCK_SIGNALS();
    StagedFile staged;
    int error = file_stage(scratch, path, content, mode, &staged);
    return error ? error : file_commit(&staged);
}

int file_create(const char *path, Bytes content, mode_t mode)
{
    SCRATCH_ARENA(scratch);
    BLOCK_SIGNALS();
    StagedFile staged = {0};
    int error = file_exists(path) ? EEXIST : file_stage(scratch, path, content, mode, &staged);
    if (error || !staged.temporary)
        return error ? error : EEXIST;
    /* Linking, unlike renaming, never replaces a file. But some drives have no hard links. */
    if (link(staged.temporary, staged.path) != 0)
        error = errno == EEXIST ? EEXIST : file_commit(&staged);
    file_discard(&staged);
    return error;
}

int file_take_over(const char *path, size_t limit)
{
    SCRATCH_ARENA(scratch);
    BLOCK_SIGNALS();
    struct stat old;
    if (stat(path, &old) != 0 || old.st_nlink > 1)
        return EACCES;
    Bytes content = {0};
    StagedFile staged = {0};
    int error = file_read_regular(scratch, path, limit, &content);
    if (!error)
        error = file_stage(scratch, file_temporary_name(scratch, path), content, 0600, &staged);
    if (error)
        return error;
    /* One who is no member of the old group cannot keep it. */
    bool same_group = chown(staged.temporary, (uid_t)-1, old.st_gid) == 0;
    chmod(staged.temporary, old.st_mode & (same_group ? 0777 : 0757));
    staged.path = path;
    return file_commit(&staged);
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
