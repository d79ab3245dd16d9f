/*
 * type.h: the types of values, and the constraints that variables declare.
 *
 * Types are immutable and compared by structure. TYPE_ANY is both the constraint `any` and the
 * type of a bare `null` or of an unknown about which nothing is known.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "base/arena.h"

typedef struct Type Type;
typedef struct Value Value;

typedef enum TypeKind {
    TYPE_ANY,
    TYPE_BOOL,
    TYPE_NUMBER,
    TYPE_STRING,
    TYPE_LIST,
    TYPE_SET,
    TYPE_TUPLE,
    TYPE_MAP,
    TYPE_OBJECT,
} TypeKind;

/* An object's attribute or a tuple's element. */
typedef struct TypeMember {
    const char *name; /* NULL in a tuple */
    const Type *type;
    bool optional;
    const Value *fallback; /* the default of optional(TYPE, DEFAULT), or NULL */
} TypeMember;

struct Type {
    TypeKind kind;
    const Type *element;       /* list, set, map */
    size_t count;              /* tuple, object */
    const TypeMember *members; /* an object's are sorted by name */
    bool has_any;              /* here or at any depth */
    bool has_optional;         /* here or at any depth */
};

extern const Type type_any, type_bool, type_number, type_string;
extern const Type type_string_list, type_string_set, type_string_map;
/* The one type of all open objects (see value_open). It lists no members. */
extern const Type type_open_object;

const Type *type_list(Arena *arena, const Type *element);
const Type *type_set(Arena *arena, const Type *element);
const Type *type_map(Arena *arena, const Type *element);
/* `kind` is TYPE_LIST, TYPE_SET or TYPE_MAP. */
const Type *type_collection(Arena *arena, TypeKind kind, const Type *element);
const Type *type_tuple(Arena *arena, const Type *const *elements, size_t count);
/* Copies and sorts `members`, whose names are distinct. */
const Type *type_object(Arena *arena, const TypeMember *members, size_t count);
/* A tuple or object that keeps `members`, which are already in order. */
const Type *type_structure(Arena *arena, TypeKind kind, const TypeMember *members, size_t count);

/* The attribute of an object type, or NULL. */
const TypeMember *type_member(const Type *type, const char *name);
/* The type that a value has once it meets the constraint: nothing in it is optional. */
const Type *type_without_optional(Arena *arena, const Type *type);
/* Compares optional marks too, but not their defaults. */
bool type_equal(const Type *a, const Type *b);

bool type_is_primitive(const Type *type);  /* bool, number, string */
bool type_is_collection(const Type *type); /* list, set, map */
bool type_is_sequence(const Type *type);   /* list, set, tuple */
bool type_is_mapping(const Type *type);    /* map, object */

/* For messages: "string", "list of map of string", "object". print.h gives the full form. */
const char *type_name(Arena *arena, const Type *type);
/* The same with its article: "a string", "an object". */
const char *type_phrase(Arena *arena, const Type *type);

/* The word that names a kind in a constraint, and the reverse, which is false for other words. */
const char *type_keyword(TypeKind kind);
bool type_kind_named(const char *keyword, TypeKind *kind);
/* The type of a kind that takes no arguments, or NULL. */
const Type *type_simple(TypeKind kind);
