/*
 * fileset.c: fileset(), whose patterns add `**` and `{a,b}` to the shell's.
 */
#include <fnmatch.h>
#include <string.h>

#include "base/path.h"
#include "lang/functions/bodies.h"
#include "lang/functions/files.h"

/* The cost of a step also ends a walk that symbolic links lead in circles. */
enum { STEP_COST = 2048, LONGEST_PATTERN = 1024 };

typedef struct Walk {
    Call *call;
    const char *root;
    ValueVec found;
} Walk;

/* Matches `parts` against what lies under `path`, which is relative to the root. */
static bool walk_parts(Walk *walk, const char *path, const char *const *parts, size_t count)
{
    Arena *arena = walk->call->arena;
    FileSystem *fs = walk->call->host->fs;
    const char *place = path_join(arena, walk->root, path);
    if (!call_spend(walk->call, STEP_COST))
        return false;
    if (!count) {
        FileKind kind = FILE_OTHER;
        if (fs_stat(fs, place, &kind) == 0 && kind == FILE_REGULAR)
            VEC_PUSH(arena, &walk->found, call_text(walk->call, path));
        return true;
    }
    if (!strpbrk(*parts, "*?[\\"))
        return walk_parts(walk, path_join(arena, path, *parts), parts + 1, count - 1);

    bool deep = text_equal(*parts, "**");
    if (deep && !walk_parts(walk, path, parts + 1, count - 1))
        return false;
    FileEntries entries = {0};
    fs_list(fs, arena, place, &entries);
    VEC_EACH(entry, &entries)
        if (fnmatch(*parts, entry->name, 0) == 0 &&
            !walk_parts(walk, path_join(arena, path, entry->name), parts + !deep, count - !deep))
            return false;
    return true;
}

/* The first of `wanted` in `text` that is neither escaped nor inside braces, or NULL. */
static const char *find_outside_braces(const char *text, const char *wanted)
{
    for (int depth = 0; *text; text++) {
        if (depth == 0 && strchr(wanted, *text))
            return text;
        depth += (*text == '{') - (*text == '}' && depth > 0);
        text += *text == '\\' && text[1];
    }
    return NULL;
}

static bool walk_pattern(Walk *walk, const char *pattern)
{
    Arena *arena = walk->call->arena;
    const char *open = find_outside_braces(pattern, "{");
    if (!open) {
        const char *clean = path_clean(arena, text_format(arena, "./%s", pattern));
        Strings parts = text_split(arena, clean, '/');
        return walk_parts(walk, ".", parts.items, parts.count);
    }
    const char *close = find_outside_braces(open + 1, "}");
    if (!close) {
        call_error(walk->call, 1, "a { is never closed");
        return false;
    }
    for (const char *choice = open + 1; choice <= close;) {
        const char *end = find_outside_braces(choice, ",}");
        if (!walk_pattern(walk, text_format(arena, "%.*s%.*s%s", (int)(open - pattern), pattern,
                                            (int)(end - choice), choice, close + 1)))
            return false;
        choice = end + 1;
    }
    return true;
}

const Value *fn_fileset(Call *call)
{
    Walk walk = {call, call_path(call, call->args[0]->text)};
    if (call->args[1]->length > LONGEST_PATTERN)
        return call_error(call, 1, "the pattern is longer than %d bytes", LONGEST_PATTERN);
    if (!walk_pattern(&walk, call->args[1]->text))
        return NULL;
    return value_set(call->arena, &type_string, walk.found.items, walk.found.count);
}
