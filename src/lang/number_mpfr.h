/* number_mpfr.h: a Number as MPFR sees it, for the few callers that need more than number.h. */
#pragma once

#include <stdint.h>
#include <stdio.h>

#include <mpfr.h>

#include "lang/number.h"

/* Initialises `out` with the number's value and precision. The caller calls mpfr_clear. */
void number_to_mpfr(Number number, mpfr_ptr out);
/* Copies `value`, which is not NaN, with its precision. */
Number number_from_mpfr(Arena *arena, mpfr_srcptr value);
/*
 * The digits of the shortest decimal that reads back as the finite, non-zero `number`, without
 * sign or trailing zeros: its magnitude is 0.DIGITS times ten to the power `*exponent`.
 */
const char *number_digits(Arena *arena, Number number, long *exponent);
/* Every digit of a whole number, after its sign. A negative `base` gives capitals. */
const char *number_whole_text(Arena *arena, Number number, int base);
