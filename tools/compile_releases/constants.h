/*
 * constants.h: texts, types and values as constants in C source. Equal ones are defined once.
 */
#pragma once

#include "base/map.h"
#include "base/text.h"
#include "lang/value.h"

/* Start with `Constants constants = {.source = {.arena = arena}};`. */
typedef struct Constants {
    Buf source; /* the definitions so far */
    Map names;  /* of those, by type and initializer */
} Constants;

/* Each returns a C expression. That of a NULL is "0". */
const char *constant_string(Arena *arena, const char *text);
const char *constant_type(Constants *constants, const Type *type);
const char *constant_value(Constants *constants, const Value *value);

/* False if it holds a number that is not a small whole one. */
bool constant_can_hold(const Value *value);
