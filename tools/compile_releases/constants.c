#include "tools/compile_releases/constants.h"

#include <inttypes.h>
#include <string.h>

#include "base/move.h"

/* A new member of one of these must be written out below. */
MOVE_KNOWS(Type, 5);
MOVE_KNOWS(Value, 18);

const char *constant_string(Arena *arena, const char *text)
{
    if (!text)
        return "0";
    Buf literal = {.arena = arena};
    for (; *text; text++) {
        /* A question mark could start a trigraph. */
        bool plain = *text >= ' ' && *text <= '~' && !strchr("\"\\?", *text);
        buf_printf(&literal, plain ? "%c" : "\\%03o", (unsigned char)*text);
    }
    return text_format(arena, "\"%s\"", buf_text(&literal));
}

/* Defines an array, and returns its name. An empty one gets a zero item, as C has no such array. */
static const char *define(Constants *constants, const char *type, const Strings *items)
{
    Arena *arena = constants->source.arena;
    const char *list = items->count ? strings_join(arena, items, ", ") : "0";
    const char *key = text_format(arena, "%s %s", type, list);
    if (!map_has(&constants->names, key)) {
        const char *name = text_format(arena, "c%zu", constants->names.entries.count);
        map_put(arena, &constants->names, key, name);
        buf_printf(&constants->source, "static %s const %s[] = {%s};\n", type, name, list);
    }
    return map_get(&constants->names, key);
}

static const char *define_one(Constants *constants, const char *type, const char *initializer)
{
    return define(constants, type, &(Strings){&initializer, 1, 1});
}

const char *constant_type(Constants *constants, const Type *type)
{
    Arena *arena = constants->source.arena;
    if (!type)
        return "0";
    if (type_simple(type->kind))
        return text_format(arena, "&type_%s", type_keyword(type->kind));
    Strings members = {0};
    for (size_t i = 0; i < type->count; i++) {
        const TypeMember *member = &type->members[i];
        VEC_PUSH(arena, &members,
                 text_format(arena, "{%s, %s, %d, %s}", constant_string(arena, member->name),
                             constant_type(constants, member->type), member->optional,
                             constant_value(constants, member->fallback)));
    }
    return define_one(constants, "Type",
                      text_format(arena,
                                  "{%d, .element = %s, .count = %zu, .members = %s, .has_any = %d, "
                                  ".has_optional = %d}",
                                  type->kind, constant_type(constants, type->element), type->count,
                                  members.count ? define(constants, "TypeMember", &members) : "0",
                                  type->has_any, type->has_optional));
}

static void add_items(Constants *constants, const Value *value, Buf *members)
{
    Arena *arena = constants->source.arena;
    Strings items = {0};
    Strings keys = {0};
    Strings ranges = {0};
    for (size_t i = 0; i < value->count; i++) {
        VEC_PUSH(arena, &items, constant_value(constants, value->items[i]));
        VEC_PUSH(arena, &keys, value->keys ? constant_string(arena, value->keys[i]) : NULL);
        VEC_PUSH(arena, &ranges, "{0}");
    }
    if (!ranges.count)
        VEC_PUSH(arena, &ranges, "{0}");
    buf_printf(members, ", .count = %zu, .items = %s", value->count,
               define(constants, "const Value *", &items));
    if (value->keys)
        buf_printf(members, ", .keys = %s, .key_ranges = %s",
                   define(constants, "const char *", &keys), define(constants, "Range", &ranges));
}

const char *constant_value(Constants *constants, const Value *value)
{
    Arena *arena = constants->source.arena;
    if (!value)
        return "0";
    Buf members = {.arena = arena};
    buf_printf(&members, "{%d, .type = %s, .boolean = %d, .weight = %zu, .depth = %u", value->kind,
               constant_type(constants, value->type), value->boolean, value->weight, value->depth);
    if (value->kind == VALUE_NUMBER)
        buf_printf(&members, ", .number = {.small = %" PRId64 ", .precision = %ld}",
                   value->number.small, value->number.precision);
    if (value->text)
        buf_printf(&members, ", .text = %s, .length = %zu", constant_string(arena, value->text),
                   value->length);
    if (value->items)
        add_items(constants, value, &members);
    buf_add(&members, "}");
    return define_one(constants, "Value", buf_text(&members));
}

bool constant_can_hold(const Value *value)
{
    for (size_t i = 0; i < value->count; i++)
        if (!constant_can_hold(value->items[i]))
            return false;
    return !value->number.big;
}
