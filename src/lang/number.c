#include "lang/number.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "lang/number_mpfr.h"

/* Numbers print in full, so the exponent is bounded: about 1e±4932. */
enum { EXPONENT_LIMIT = 1 << 14, SMALL_DIGITS = 18, SMALL_MODULO_LIMIT = 1 << 24 };

struct BigNumber {
    mpfr_t value; /* its limbs are in the arena */
};

typedef int MpfrOperation(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t);

static long wider(Number a, Number b)
{
    return a.precision > b.precision ? a.precision : b.precision;
}

/* Whether every whole number up to `value` is exact at that precision, and so prints as it is. */
static bool fits_inline(int64_t value, long precision)
{
    if (precision >= NUMBER_INT_BITS - 1)
        return value != INT64_MIN || precision >= NUMBER_INT_BITS;
    int64_t limit = INT64_C(1) << precision;
    return value < limit && value > -limit;
}

void number_to_mpfr(Number number, mpfr_ptr out)
{
    mpfr_init2(out, number.precision);
    if (number.big)
        mpfr_set(out, number.big->value, MPFR_RNDN);
    else
        mpfr_set_sj(out, number.small, MPFR_RNDN);
}

Number number_from_mpfr(Arena *arena, mpfr_srcptr value)
{
    long precision = mpfr_get_prec(value);
    bool negative_zero = mpfr_zero_p(value) && mpfr_signbit(value);
    if (!negative_zero && mpfr_integer_p(value) && mpfr_fits_intmax_p(value, MPFR_RNDN)) {
        int64_t small = mpfr_get_sj(value, MPFR_RNDN);
        if (fits_inline(small, precision))
            return (Number){.small = small, .precision = precision};
    }
    BigNumber *big = ARENA_NEW(arena, BigNumber);
    void *limbs = arena_alloc(arena, 1, mpfr_custom_get_size(precision));
    (mpfr_custom_init_set)(big->value, MPFR_ZERO_KIND, 0, precision, limbs);
    mpfr_set(big->value, value, MPFR_RNDN);
    return (Number){.big = big, .precision = precision};
}

Number number_copy(Arena *arena, Number number)
{
    return number.big ? number_from_mpfr(arena, number.big->value) : number;
}

/* Moves `value` into the arena and clears it. False if it is no number of ours. */
static bool take(Arena *arena, mpfr_ptr value, Number *out)
{
    bool in_range = !mpfr_regular_p(value) || labs(mpfr_get_exp(value)) <= EXPONENT_LIMIT;
    bool valid = in_range && !mpfr_nan_p(value);
    if (valid)
        *out = number_from_mpfr(arena, value);
    mpfr_clear(value);
    return valid;
}

Number number_from_int(int64_t value)
{
    return (Number){.small = value, .precision = NUMBER_INT_BITS};
}

bool number_from_double(Arena *arena, double value, Number *out)
{
    mpfr_t result;
    mpfr_init2(result, NUMBER_DOUBLE_BITS);
    mpfr_set_d(result, value, MPFR_RNDN);
    return take(arena, result, out);
}

static size_t skip_digits(const char *text, size_t at)
{
    return at + strspn(text + at, "0123456789");
}

/* The end of the digits and point that start at `start`, or 0 if there is no digit. */
static size_t mantissa_end(const char *text, size_t start)
{
    size_t end = skip_digits(text, start);
    if (text[end] != '.')
        return end > start ? end : 0;
    end = skip_digits(text, end + 1);
    return end > start + 1 ? end : 0;
}

static bool is_exponent(const char *text)
{
    if (!strchr("eEpP", text[0]))
        return false;
    size_t start = text[1] == '+' || text[1] == '-' ? 2 : 1;
    size_t end = skip_digits(text, start);
    return end > start && text[end] == '\0' && labs(strtol(text + 1, NULL, 10)) <= INT32_MAX / 16;
}

static bool parse_small(const char *text, size_t length, Number *out)
{
    int64_t value = 0;
    for (size_t i = 0; i < length; i++) {
        if (text[i] < '0' || text[i] > '9' || i == SMALL_DIGITS)
            return false;
        value = value * 10 + (text[i] - '0');
    }
    *out = (Number){.small = value, .precision = NUMBER_LITERAL_BITS};
    return length > 0;
}

bool number_parse(Arena *arena, const char *text, size_t length, Number *out)
{
    if (parse_small(text, length, out))
        return true;
    if (length == 0 || length > EXPONENT_LIMIT || memchr(text, '\0', length))
        return false;

    text = text_copy_n(arena, text, length);
    size_t start = text[0] == '+' || text[0] == '-';
    bool infinite = strcmp(text + start, "Inf") == 0 || strcmp(text + start, "inf") == 0;
    size_t end = infinite ? length : mantissa_end(text, start);
    if (end == 0 || (end < length && !is_exponent(text + end)))
        return false;

    mpfr_t result;
    mpfr_init2(result, NUMBER_LITERAL_BITS);
    mpfr_strtofr(result, text, NULL, 10, MPFR_RNDN);
    if (text[end] == 'p' || text[end] == 'P')
        mpfr_mul_2si(result, result, strtol(text + end + 1, NULL, 10), MPFR_RNDN);
    return take(arena, result, out);
}

Number number_with_precision(Arena *arena, Number number, long precision)
{
    if (!number.big && fits_inline(number.small, precision))
        return (Number){.small = number.small, .precision = precision};
    mpfr_t value;
    number_to_mpfr(number, value);
    mpfr_prec_round(value, precision, MPFR_RNDN);
    number = number_from_mpfr(arena, value);
    mpfr_clear(value);
    return number;
}

bool number_to_int(Number number, int64_t *out)
{
    if (!number.big) {
        *out = number.small;
        return true;
    }
    if (!mpfr_integer_p(number.big->value) || !mpfr_fits_intmax_p(number.big->value, MPFR_RNDN))
        return false;
    *out = mpfr_get_sj(number.big->value, MPFR_RNDN);
    return true;
}

double number_to_double(Number number)
{
    return number.big ? mpfr_get_d(number.big->value, MPFR_RNDN) : (double)number.small;
}

bool number_is_whole(Number number)
{
    return !number.big || mpfr_integer_p(number.big->value);
}

bool number_is_infinite(Number number)
{
    return number.big && mpfr_inf_p(number.big->value);
}

int number_sign(Number number)
{
    return number_compare(number, number_from_int(0));
}

int number_compare(Number a, Number b)
{
    if (!a.big && !b.big)
        return (a.small > b.small) - (a.small < b.small);
    mpfr_t x;
    mpfr_t y;
    number_to_mpfr(a, x);
    number_to_mpfr(b, y);
    int order = mpfr_cmp(x, y);
    mpfr_clear(x);
    mpfr_clear(y);
    return (order > 0) - (order < 0);
}

bool number_equal(Number a, Number b)
{
    if (a.precision == b.precision || number_is_whole(a) || number_is_whole(b))
        return number_compare(a, b) == 0;
    SCRATCH_ARENA(scratch);
    return strcmp(number_text(scratch, a), number_text(scratch, b)) == 0;
}

Number number_negate(Arena *arena, Number number)
{
    if (!number.big && number.small != 0 && number.small != INT64_MIN)
        return (Number){.small = -number.small, .precision = number.precision};
    mpfr_t value;
    number_to_mpfr(number, value);
    mpfr_neg(value, value, MPFR_RNDN);
    number = number_from_mpfr(arena, value);
    mpfr_clear(value);
    return number;
}

/* Initialises `result` and rounds the operation's exact answer into it. */
static void operate(mpfr_ptr result, long precision, MpfrOperation *operation, Number a, Number b)
{
    mpfr_t x;
    mpfr_t y;
    number_to_mpfr(a, x);
    number_to_mpfr(b, y);
    mpfr_init2(result, precision);
    operation(result, x, y, MPFR_RNDN);
    mpfr_clear(x);
    mpfr_clear(y);
}

static bool rounded(Arena *arena, MpfrOperation *operation, Number a, Number b, Number *out)
{
    mpfr_t result;
    operate(result, wider(a, b), operation, a, b);
    return take(arena, result, out);
}

static bool inline_result(int64_t value, long precision, Number *out)
{
    if (!fits_inline(value, precision))
        return false;
    *out = (Number){.small = value, .precision = precision};
    return true;
}

bool number_add(Arena *arena, Number a, Number b, Number *out)
{
    int64_t sum = 0;
    bool small = !a.big && !b.big && !__builtin_add_overflow(a.small, b.small, &sum);
    return (small && inline_result(sum, wider(a, b), out)) || rounded(arena, mpfr_add, a, b, out);
}

bool number_subtract(Arena *arena, Number a, Number b, Number *out)
{
    int64_t rest = 0;
    bool small = !a.big && !b.big && !__builtin_sub_overflow(a.small, b.small, &rest);
    return (small && inline_result(rest, wider(a, b), out)) || rounded(arena, mpfr_sub, a, b, out);
}

/* A product is worked out to 512 bits, and keeps as many of them as it needs. */
bool number_multiply(Arena *arena, Number a, Number b, Number *out)
{
    int64_t product = 0;
    bool small = !a.big && !b.big && !__builtin_mul_overflow(a.small, b.small, &product);
    if (small && product != 0 && inline_result(product, wider(a, b), out))
        return true;
    mpfr_t result;
    operate(result, NUMBER_LITERAL_BITS, mpfr_mul, a, b);
    long needed = mpfr_min_prec(result);
    mpfr_prec_round(result, needed > wider(a, b) ? needed : wider(a, b), MPFR_RNDN);
    return take(arena, result, out);
}

bool number_divide(Arena *arena, Number a, Number b, Number *out)
{
    bool exact = !a.big && !b.big && b.small > 0 && a.small % b.small == 0;
    return (exact && inline_result(a.small / b.small, wider(a, b), out)) ||
           rounded(arena, mpfr_div, a, b, out);
}

/* a - b * trunc(a / b), with each step after the division rounded to a's precision. */
bool number_modulo(Arena *arena, Number a, Number b, Number *out)
{
    if (number_sign(b) == 0) {
        *out = a;
        return true;
    }
    if (!a.big && !b.big && a.small >= 0 && a.small < SMALL_MODULO_LIMIT)
        return inline_result(a.small % b.small, a.precision, out);
    if (number_is_infinite(a) || number_is_infinite(b))
        return false;

    mpfr_t work;
    mpfr_t x;
    mpfr_t y;
    operate(work, wider(a, b), mpfr_div, a, b);
    mpfr_trunc(work, work);
    if (mpfr_zero_p(work))
        mpfr_set_zero(work, 1);
    mpfr_prec_round(work, a.precision, MPFR_RNDN);
    number_to_mpfr(a, x);
    number_to_mpfr(b, y);
    mpfr_mul(work, y, work, MPFR_RNDN);
    mpfr_sub(work, x, work, MPFR_RNDN);
    mpfr_clear(x);
    mpfr_clear(y);
    return take(arena, work, out);
}

size_t number_text_size(Number number)
{
    if (!number.big || !mpfr_regular_p(number.big->value))
        return 0;
    return (size_t)(labs(mpfr_get_exp(number.big->value)) + number.precision) / 3;
}
