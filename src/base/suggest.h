/*
 * suggest.h: the name that a user probably meant.
 */
#pragma once

#include "base/text.h"

/* The candidate nearest to `given`, or NULL when none is close enough to be a slip. */
const char *suggest_name(const char *given, const Strings *candidates);

/* ` Did you mean "x"?` with its leading space, or "". */
const char *suggest_sentence(Arena *arena, const char *given, const Strings *candidates);
