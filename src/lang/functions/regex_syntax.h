/*
 * regex_syntax.h: Go's regular expressions, rewritten for PCRE2.
 *
 * What Go refuses is refused here too (lookaround, backreferences, possessive repeats), and what
 * the two read differently is spelt out. The user's group N becomes group 2N. Group 2N-1 is empty
 * and stands just before it, so that the callout at the end of a repeated group can tell its first
 * round from a later one: only the first may be empty.
 */
#pragma once

#include "base/file.h"

typedef struct RegexSyntax {
    const char *pattern;
    Strings names;       /* one for each of the user's groups; NULL where it has none */
    const char *problem; /* a clause, or NULL if all is well */
} RegexSyntax;

RegexSyntax regex_translate(Arena *arena, Bytes pattern);
