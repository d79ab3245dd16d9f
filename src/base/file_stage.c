#include "base/file_stage.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/xattr.h>
#endif

#include "base/file_write.h"
#include "base/random.h"

/* Not `path_folder`, which takes "link/.." for "." and so may name another folder. */
static const char *beside(Arena *arena, const char *path, const char *name)
{
    return text_format(arena, "%.*s%s", (int)(text_last_part(path, '/') - path), path, name);
}

const char *file_temporary_name(Arena *arena, const char *path)
{
    return beside(arena, path,
                  text_format(arena, ".gkeform-%s.tmp", random_text(arena, HEX_DIGITS, 12)));
}

static bool has_access_list(const char *path)
{
#ifdef __linux__
    return getxattr(path, "system.posix_acl_access", NULL, 0) > 0;
#else
    (void)path;
    return false;
#endif
}

/* Only the superuser can keep the owner, but any member can keep the group. */
static bool copy_permissions(int descriptor, const struct stat *old)
{
    return (fchown(descriptor, old->st_uid, old->st_gid) == 0 ||
            fchown(descriptor, (uid_t)-1, old->st_gid) == 0) &&
           fchmod(descriptor, old->st_mode & 07777) == 0;
}

static int sync_and_close(int descriptor, int error)
{
    if (!error && fsync(descriptor) != 0)
        error = errno;
    return close(descriptor) != 0 && !error ? errno : error;
}

int file_stage(Arena *arena, const char *path, Bytes content, mode_t mode, StagedFile *staged)
{
    *staged = (StagedFile){file_link_target(arena, path), .content = content};
    int error = file_check_writable(path);
    struct stat old;
    bool exists = stat(staged->path, &old) == 0;
    if (error || (exists && (old.st_nlink > 1 || has_access_list(staged->path))))
        return error;

    const char *temporary = file_temporary_name(arena, staged->path);
    int descriptor = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, exists ? 0600 : mode);
    if (descriptor < 0)
        return errno;
    staged->temporary = temporary;
    bool alike = !exists || copy_permissions(descriptor, &old);
    error = sync_and_close(descriptor, alike ? file_write_open(descriptor, content) : 0);
    if (error || !alike)
        file_discard(staged);
    return error;
}

/* The part past the old end goes first, so that a full disk leaves the old content whole. */
static int overwrite(const char *path, Bytes content)
{
    int descriptor = open(path, O_WRONLY | O_CLOEXEC);
    if (descriptor < 0)
        return errno;
    off_t end = lseek(descriptor, 0, SEEK_END);
    size_t head = (size_t)end < content.length ? (size_t)end : content.length;
    int error = file_write_open(descriptor, (Bytes){content.data + head, content.length - head});
    if (!error && lseek(descriptor, 0, SEEK_SET) != 0)
        error = errno;
    if (!error)
        error = file_write_open(descriptor, (Bytes){content.data, head});
    if (ftruncate(descriptor, error ? end : (off_t)content.length) != 0 && !error)
        error = errno;
    return sync_and_close(descriptor, error);
}

int file_commit(StagedFile *staged)
{
    if (!staged->temporary)
        return overwrite(staged->path, staged->content);
    if (rename(staged->temporary, staged->path) != 0) {
        int error = errno;
        file_discard(staged);
        /* A file that is mounted into a container cannot be renamed over. */
        return error == EBUSY ? overwrite(staged->path, staged->content) : error;
    }
    staged->temporary = NULL;

    /* The new name survives a power cut only once its folder is on disk. */
    SCRATCH_ARENA(scratch);
    int folder = open(beside(scratch, staged->path, "."), O_RDONLY | O_CLOEXEC);
    if (folder >= 0)
        sync_and_close(folder, 0);
    return 0;
}

void file_discard(StagedFile *staged)
{
    if (staged->temporary)
        unlink(staged->temporary);
    staged->temporary = NULL;
}
