#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>

#include "base/fs.h"

typedef struct Disk {
    FileSystem fs;
    Arena *arena;
    Map pipes; /* "DEVICE:INODE" to its Drained */
} Disk;

/* The outcome of reading a pipe to its end. */
typedef struct Drained {
    int error;
    Bytes content;
} Drained;

static int disk_read(FileSystem *fs, Arena *arena, const char *path, size_t limit, bool pipes,
                     Bytes *content)
{
    Disk *disk = (Disk *)fs;
    struct stat status;
    if (!pipes || stat(path, &status) != 0 || S_ISREG(status.st_mode))
        return file_read_regular(arena, path, limit, content);

    const char *key =
        text_format(arena, "%ju:%ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino);
    Drained *drained = map_get(&disk->pipes, key);
    if (!drained) {
        drained = ARENA_NEW(disk->arena, Drained);
        drained->error = file_read(disk->arena, path, limit, &drained->content);
        map_put(disk->arena, &disk->pipes, text_copy(disk->arena, key), drained);
    }
    *content = drained->content;
    return drained->error;
}

static int disk_stat(FileSystem *fs, const char *path, FileKind *kind)
{
    (void)fs;
    struct stat status;
    if (stat(path, &status) != 0)
        return errno;
    *kind = S_ISREG(status.st_mode)   ? FILE_REGULAR
            : S_ISDIR(status.st_mode) ? FILE_FOLDER
                                      : FILE_OTHER;
    return 0;
}

/* The listing itself gives the kind, but for links and on some network drives. */
static FileEntry entry_of(Arena *arena, const char *folder, const struct dirent *found)
{
    FileEntry entry = {text_copy(arena, found->d_name), FILE_OTHER};
    if (found->d_type == DT_REG || found->d_type == DT_DIR) {
        entry.kind = found->d_type == DT_REG ? FILE_REGULAR : FILE_FOLDER;
        return entry;
    }
    const char *path = text_format(arena, "%s/%s", folder, entry.name);
    struct stat status;
    entry.is_link = lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
    disk_stat(NULL, path, &entry.kind);
    return entry;
}

static int disk_list(FileSystem *fs, Arena *arena, const char *folder, FileEntries *entries)
{
    (void)fs;
    DIR *listing = opendir(folder);
    if (!listing)
        return errno;
    errno = 0;
    for (const struct dirent *found; (found = readdir(listing)); errno = 0)
        if (!text_in(found->d_name, WORDS(".", "..")))
            VEC_PUSH(arena, entries, entry_of(arena, folder, found));
    int error = errno;
    closedir(listing);
    return error;
}

static int disk_resolve(FileSystem *fs, Arena *arena, const char *path, const char **real)
{
    (void)fs;
    *real = file_real_path(arena, path);
    return *real ? 0 : errno;
}

FileSystem *fs_disk(Arena *arena)
{
    Disk *disk = ARENA_NEW(arena, Disk);
    *disk = (Disk){{disk_read, disk_list, disk_stat, disk_resolve}, arena};
    return &disk->fs;
}
