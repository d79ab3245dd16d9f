/*
 * number.h: Terraform's numbers, which are binary floats that each carry their own precision.
 *
 * Literals and strings give 512 bits, counts 64 and doubles 53; an operator rounds to its wider
 * operand. Whole numbers that fit an int64_t are held inline and never reach MPFR. There are
 * infinities and a negative zero, but no NaN: an operation that would give one returns false,
 * as does one whose result is beyond about 1e±4932.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/arena.h"

enum {
    NUMBER_LITERAL_BITS = 512,
    NUMBER_INT_BITS = 64,
    NUMBER_DOUBLE_BITS = 53,
};

typedef struct BigNumber BigNumber;

/* Passed by value. Make one with the functions below. */
typedef struct Number {
    const BigNumber *big; /* NULL when `small` holds the value */
    int64_t small;
    long precision; /* in bits */
} Number;

Number number_from_int(int64_t value);
/* False for NaN. */
bool number_from_double(Arena *arena, double value, Number *out);
/* Reads what `tonumber` reads: a signed decimal with an optional exponent, or "inf". */
bool number_parse(Arena *arena, const char *text, size_t length, Number *out);
/* The same value, rounded to `precision` bits. */
Number number_with_precision(Arena *arena, Number number, long precision);
/* The same number, with nothing left in the arena that held it. */
Number number_copy(Arena *arena, Number number);

/* False when the number is not whole or does not fit. */
bool number_to_int(Number number, int64_t *out);
double number_to_double(Number number);
/* The shortest decimal that reads back, with no exponent; "+Inf" and "-Inf" for infinities. */
const char *number_text(Arena *arena, Number number);
/* A text that two numbers share exactly when `number_equal` holds. */
const char *number_identity(Arena *arena, Number number);

/* Roughly how many bytes more than a small integer that text takes. */
size_t number_text_size(Number number);

bool number_is_whole(Number number);
bool number_is_infinite(Number number);
/* -1, 0 or 1. */
int number_sign(Number number);
/* Exact order, as `<` sees it. */
int number_compare(Number a, Number b);
/* Equality as `==` sees it: fractions are equal when they print alike. */
bool number_equal(Number a, Number b);

Number number_negate(Arena *arena, Number number);
bool number_add(Arena *arena, Number a, Number b, Number *out);
bool number_subtract(Arena *arena, Number a, Number b, Number *out);
bool number_multiply(Arena *arena, Number a, Number b, Number *out);
bool number_divide(Arena *arena, Number a, Number b, Number *out);
bool number_modulo(Arena *arena, Number a, Number b, Number *out);
