/* A store in a local file. Its lock is the kernel's, so a process that dies lets go of it. */
#include "engine/store.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file_write.h"

enum { NOTE_LIMIT = 4096 };

typedef struct FileStore {
    Store store;
    const char *lock_path;
    int lock; /* -1 when not held */
} FileStore;

static const char *reason(int error)
{
    return error ? file_error_text(error) : NULL;
}

static const char *read_file(Store *store, Arena *arena, size_t limit, Bytes *content)
{
    int error = file_read(arena, store->name, limit, content);
    if (error)
        *content = (Bytes){0};
    return error == ENOENT ? NULL : reason(error);
}

static const char *write_file(Store *store, Bytes content)
{
    return reason(file_replace(store->name, content, 0644));
}

static json_t *read_note(Store *store, int descriptor)
{
    Bytes text = {0};
    if (file_read_open(store->arena, descriptor, NOTE_LIMIT, &text))
        return NULL;
    return json_parse(store->arena, text, NULL);
}

/* The last holder removes the file, so a lock on one that has lost its name guards nothing. */
static bool is_still_named(int descriptor, const char *path)
{
    struct stat held;
    struct stat named;
    return fstat(descriptor, &held) == 0 && stat(path, &named) == 0 && held.st_ino == named.st_ino;
}

static const char *unlock_file(Store *store)
{
    FileStore *file = (FileStore *)store;
    unlink(file->lock_path);
    close(file->lock);
    file->lock = -1;
    return NULL;
}

static const char *lock_file(Store *store, const json_t *note, Holding *holding)
{
    FileStore *file = (FileStore *)store;
    while (file->lock < 0) {
        int descriptor = open(file->lock_path, O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0644);
        if (descriptor < 0)
            return reason(errno);
        if (flock(descriptor, LOCK_EX | LOCK_NB) != 0) {
            int error = errno;
            holding->holder = read_note(store, descriptor);
            close(descriptor);
            return error == EWOULDBLOCK ? NULL : reason(error);
        }
        if (is_still_named(descriptor, file->lock_path))
            file->lock = descriptor;
        else
            close(descriptor);
    }
    Bytes text = bytes_of(json_print(store->arena, note, JSON_COMPACT));
    int error = ftruncate(file->lock, 0) == 0 ? file_write_open(file->lock, text) : errno;
    if (error)
        unlock_file(store);
    holding->taken = !error;
    return reason(error);
}

static const char *break_file_lock(Store *store, const char *id, json_t **holder)
{
    (void)store, (void)id, (void)holder;
    return "a local lock ends with the process that holds it, and cannot be taken away";
}

Store *store_in_file(Arena *arena, const char *path)
{
    FileStore *file = ARENA_NEW(arena, FileStore);
    file->store =
        (Store){arena, path, false, read_file, write_file, lock_file, unlock_file, break_file_lock};
    file->lock_path = text_format(arena, "%s.lock", path);
    file->lock = -1;
    return &file->store;
}
