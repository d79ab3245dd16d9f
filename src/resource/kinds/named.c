#include "resource/kinds/named.h"

#include "base/codec.h"
#include "resource/compare.h"

void named_create(Arena *arena, Change *change, const char *parameter)
{
    const char *query =
        text_format(arena, "?%s=%s", parameter, url_escape(arena, text_last_part(change->id, '/')));
    step_create(arena, change, change->entry,
                call_to(arena, change->wanted, "POST", id_collection(arena, change->id), query,
                        change->wanted->body));
}

void named_update(Arena *arena, Change *change)
{
    const char *mask = update_mask(arena, &change->differences);
    json_t *after = differences_apply(arena, change->kind, &change->differences, change->live);
    json_t *body = json_new_object(arena);
    Strings members = text_split(arena, mask, ',');
    VEC_EACH(member, &members)
        json_put(body, *member, json_at(after, *member));
    step_update(arena, change, change->differences,
                call_to(arena, change->wanted, "PATCH", change->id,
                        text_format(arena, "?updateMask=%s", mask), body));
}
