/*
 * literal.h: a known value as an expression that gives exactly its type.
 *
 * Terraform replaces a resource whose trigger changes type, as from a list to a tuple or from one
 * kind of empty list to another, so printing the content is not enough.
 */
#pragma once

#include "lang/value.h"

const char *literal_text(Arena *arena, const Value *value);
