#include "resource/contents.h"

#include "resource/kind.h"

bool contents_are_expected(const Kind *kind)
{
    return (kind->flags & KIND_GUARDED) && !(kind->flags & KIND_SHARED);
}

void contents_add_named(Arena *arena, Contents *contents, const char *collection, const char *noun,
                        const json_t *list)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *name = json_text_at(json_array_get(list, i), "name");
        if (name)
            VEC_PUSH(arena, contents,
                     (Content){text_format(arena, "%s/%s", collection, name),
                               text_format(arena, "%s \"%s\"", noun, name)});
    }
}

Strings contents_titles(Arena *arena, const Contents *contents, size_t most)
{
    Strings titles = {0};
    size_t named = contents->count > most + 1 ? most : contents->count;
    for (size_t i = 0; i < named; i++)
        VEC_PUSH(arena, &titles, contents->items[i].title);
    if (named < contents->count)
        VEC_PUSH(arena, &titles, text_format(arena, "%zu more", contents->count - named));
    return titles;
}

bool contents_have(const Contents *contents, const char *id)
{
    VEC_EACH(content, contents)
        if (text_equal(content->id, id))
            return true;
    return false;
}
