#include <errno.h>

#include "base/fs.h"
#include "base/path.h"

typedef struct Memory {
    FileSystem fs;
    FileSystem *below;
    Map texts;   /* by real path */
    Map folders; /* the real path of each that leads to a text, to a Map of the names in it */
} Memory;

/* Resolves as much of `path` as exists below. */
static const char *real_path(const Memory *memory, Arena *arena, const char *path)
{
    const char *real = NULL;
    if (memory->below && fs_resolve(memory->below, arena, path, &real) == 0)
        return real;
    path = path_clean(arena, path);
    if (!memory->below || text_in(path, WORDS(".", "/")))
        return path_join(arena, "/", path);
    return path_join(arena, real_path(memory, arena, path_folder(arena, path)),
                     text_last_part(path, '/'));
}

static int memory_read(FileSystem *fs, Arena *arena, const char *path, size_t limit, bool pipes,
                       Bytes *content)
{
    const Memory *memory = (Memory *)fs;
    const char *real = real_path(memory, arena, path);
    const char *text = map_get(&memory->texts, real);
    if (text) {
        *content = bytes_of(text);
        return content->length > limit ? EFBIG : 0;
    }
    if (map_has(&memory->folders, real))
        return EISDIR;
    return memory->below ? memory->below->read(memory->below, arena, path, limit, pipes, content)
                         : ENOENT;
}

static int memory_list(FileSystem *fs, Arena *arena, const char *folder, FileEntries *entries)
{
    const Memory *memory = (Memory *)fs;
    const char *real = real_path(memory, arena, folder);
    const Map *names = map_get(&memory->folders, real);
    int error = memory->below ? fs_list(memory->below, arena, folder, entries) : ENOENT;
    if (!names)
        return map_has(&memory->texts, real) ? ENOTDIR : error;

    Map listed = {0};
    VEC_EACH(entry, entries)
        map_put(arena, &listed, entry->name, NULL);
    MAP_EACH(name, names) {
        bool is_text = map_has(&memory->texts, path_join(arena, real, name->key));
        if (!map_has(&listed, name->key))
            VEC_PUSH(arena, entries, (FileEntry){name->key, is_text ? FILE_REGULAR : FILE_FOLDER});
    }
    return error == ENOENT ? 0 : error;
}

static int memory_stat(FileSystem *fs, const char *path, FileKind *kind)
{
    SCRATCH_ARENA(scratch);
    const Memory *memory = (Memory *)fs;
    const char *real = real_path(memory, scratch, path);
    bool is_text = map_has(&memory->texts, real);
    if (!is_text && !map_has(&memory->folders, real))
        return memory->below ? fs_stat(memory->below, path, kind) : ENOENT;
    *kind = is_text ? FILE_REGULAR : FILE_FOLDER;
    return 0;
}

static int memory_resolve(FileSystem *fs, Arena *arena, const char *path, const char **real)
{
    FileKind kind = FILE_OTHER;
    *real = real_path((Memory *)fs, arena, path);
    return memory_stat(fs, path, &kind);
}

static void add_to_folders(Memory *memory, Arena *arena, const char *path)
{
    while (!text_equal(path, "/")) {
        const char *folder = path_folder(arena, path);
        Map *names = map_get(&memory->folders, folder);
        if (!names) {
            names = ARENA_NEW(arena, Map);
            map_put(arena, &memory->folders, folder, names);
        }
        map_put(arena, names, text_last_part(path, '/'), NULL);
        path = folder;
    }
}

FileSystem *fs_memory(Arena *arena, const Map *texts, FileSystem *below)
{
    Memory *memory = ARENA_NEW(arena, Memory);
    *memory = (Memory){{memory_read, memory_list, memory_stat, memory_resolve}, below};
    MAP_EACH(text, texts) {
        const char *real = real_path(memory, arena, text->key);
        map_put(arena, &memory->texts, real, text->value);
        add_to_folders(memory, arena, real);
    }
    return &memory->fs;
}
