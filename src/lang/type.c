#include "lang/type.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

const Type type_any = {.kind = TYPE_ANY, .has_any = true};
const Type type_bool = {.kind = TYPE_BOOL};
const Type type_number = {.kind = TYPE_NUMBER};
const Type type_string = {.kind = TYPE_STRING};
const Type type_string_list = {.kind = TYPE_LIST, .element = &type_string};
const Type type_string_set = {.kind = TYPE_SET, .element = &type_string};
const Type type_string_map = {.kind = TYPE_MAP, .element = &type_string};
const Type type_open_object = {.kind = TYPE_OBJECT, .has_any = true};

const Type *type_collection(Arena *arena, TypeKind kind, const Type *element)
{
    Type *type = ARENA_NEW(arena, Type);
    *type = (Type){.kind = kind,
                   .element = element,
                   .has_any = element->has_any,
                   .has_optional = element->has_optional};
    return type;
}

const Type *type_list(Arena *arena, const Type *element)
{
    return type_collection(arena, TYPE_LIST, element);
}

const Type *type_set(Arena *arena, const Type *element)
{
    return type_collection(arena, TYPE_SET, element);
}

const Type *type_map(Arena *arena, const Type *element)
{
    return type_collection(arena, TYPE_MAP, element);
}

const Type *type_structure(Arena *arena, TypeKind kind, const TypeMember *members, size_t count)
{
    Type *type = ARENA_NEW(arena, Type);
    *type = (Type){.kind = kind, .count = count, .members = members};
    for (size_t i = 0; i < count; i++) {
        type->has_any |= members[i].type->has_any;
        type->has_optional |= members[i].optional || members[i].type->has_optional;
    }
    return type;
}

const Type *type_tuple(Arena *arena, const Type *const *elements, size_t count)
{
    TypeMember *members = ARENA_ARRAY(arena, TypeMember, count);
    for (size_t i = 0; i < count; i++)
        members[i].type = elements[i];
    return type_structure(arena, TYPE_TUPLE, members, count);
}

static int compare_members(const void *a, const void *b)
{
    return strcmp(((const TypeMember *)a)->name, ((const TypeMember *)b)->name);
}

const Type *type_object(Arena *arena, const TypeMember *members, size_t count)
{
    TypeMember *sorted = ARENA_ARRAY(arena, TypeMember, count);
    for (size_t i = 0; i < count; i++)
        sorted[i] = members[i];
    vec_sort(sorted, count, sizeof *sorted, compare_members);
    return type_structure(arena, TYPE_OBJECT, sorted, count);
}

const TypeMember *type_member(const Type *type, const char *name)
{
    if (type->kind != TYPE_OBJECT || type->count == 0)
        return NULL;
    TypeMember wanted = {.name = name};
    return bsearch(&wanted, type->members, type->count, sizeof wanted, compare_members);
}

const Type *type_without_optional(Arena *arena, const Type *type)
{
    if (!type->has_optional)
        return type;
    if (type->element)
        return type_collection(arena, type->kind, type_without_optional(arena, type->element));
    TypeMember *members = ARENA_ARRAY(arena, TypeMember, type->count);
    for (size_t i = 0; i < type->count; i++) {
        members[i].name = type->members[i].name;
        members[i].type = type_without_optional(arena, type->members[i].type);
    }
    return type_structure(arena, type->kind, members, type->count);
}

bool type_equal(const Type *a, const Type *b)
{
    if (a == b)
        return true;
    if (a->kind != b->kind || a->count != b->count || a->has_any != b->has_any)
        return false;
    if (a->element)
        return type_equal(a->element, b->element);
    for (size_t i = 0; i < a->count; i++) {
        const TypeMember *x = &a->members[i];
        const TypeMember *y = &b->members[i];
        if (x->optional != y->optional || !text_equal(x->name, y->name) ||
            !type_equal(x->type, y->type))
            return false;
    }
    return true;
}

bool type_is_primitive(const Type *type)
{
    return type->kind == TYPE_BOOL || type->kind == TYPE_NUMBER || type->kind == TYPE_STRING;
}

bool type_is_collection(const Type *type)
{
    return type->element != NULL;
}

bool type_is_sequence(const Type *type)
{
    return type->kind == TYPE_LIST || type->kind == TYPE_SET || type->kind == TYPE_TUPLE;
}

bool type_is_mapping(const Type *type)
{
    return type->kind == TYPE_MAP || type->kind == TYPE_OBJECT;
}

const char *type_keyword(TypeKind kind)
{
    static const char *const keywords[] = {
        [TYPE_ANY] = "any",       [TYPE_BOOL] = "bool", [TYPE_NUMBER] = "number",
        [TYPE_STRING] = "string", [TYPE_LIST] = "list", [TYPE_SET] = "set",
        [TYPE_TUPLE] = "tuple",   [TYPE_MAP] = "map",   [TYPE_OBJECT] = "object",
    };
    return keywords[kind];
}

bool type_kind_named(const char *keyword, TypeKind *kind)
{
    for (*kind = TYPE_ANY; *kind < TYPE_OBJECT; (*kind)++) {
        if (text_equal(keyword, type_keyword(*kind)))
            return true;
    }
    return text_equal(keyword, type_keyword(*kind));
}

const Type *type_simple(TypeKind kind)
{
    static const Type *const simple[TYPE_OBJECT + 1] = {[TYPE_ANY] = &type_any,
                                                        [TYPE_BOOL] = &type_bool,
                                                        [TYPE_NUMBER] = &type_number,
                                                        [TYPE_STRING] = &type_string};
    return simple[kind];
}

const char *type_name(Arena *arena, const Type *type)
{
    if (!type->element || type->element->kind == TYPE_ANY)
        return type_keyword(type->kind);
    return text_format(arena, "%s of %s", type_keyword(type->kind),
                       type_name(arena, type->element));
}

const char *type_phrase(Arena *arena, const Type *type)
{
    if (type->kind == TYPE_ANY)
        return "a value";
    return text_format(arena, "%s %s", type->kind == TYPE_OBJECT ? "an" : "a",
                       type_name(arena, type));
}
