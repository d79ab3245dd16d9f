/*
 * format_verb.h: one `%` verb of format(), and how it prints a number.
 */
#pragma once

#include "base/buf.h"
#include "lang/number.h"

typedef struct Verb {
    char letter;
    bool zero, sharp, minus, plus, space;
    size_t width;
    long precision; /* -1 when there is none */
    size_t arg;     /* counted from one */
} Verb;

/* For the letters b, d, o, x and X. `number` is whole. */
void verb_print_integer(Buf *out, const Verb *verb, Number number);
/* For the letters e, E, f, g and G. */
void verb_print_float(Buf *out, const Verb *verb, Number number);
