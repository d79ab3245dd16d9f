/*
 * numbers.c: arithmetic beyond the operators.
 */
#include <ctype.h>
#include <math.h>
#include <string.h>

#include "lang/functions/bodies.h"
#include "lang/number_mpfr.h"

enum { LARGEST_BASE = 62 };

const Value *fn_abs(Call *call)
{
    Number number = call->args[0]->number;
    if (!signbit(number_to_double(number)))
        return call->args[0];
    return value_number(call->arena, number_negate(call->arena, number));
}

const Value *fn_extreme(Call *call)
{
    int direction = call_is_variant(call, "max") ? 1 : -1;
    const Value *best = call->args[0];
    for (size_t i = 1; i < call->count; i++)
        if (number_compare(call->args[i]->number, best->number) * direction > 0)
            best = call->args[i];
    return best;
}

static bool read_doubles(Call *call, double numbers[2])
{
    for (size_t i = 0; i < 2; i++) {
        numbers[i] = number_to_double(call->args[i]->number);
        if (isinf(numbers[i]) && !number_is_infinite(call->args[i]->number)) {
            call_error(call, i, "the number is too large");
            return false;
        }
    }
    return true;
}

static const Value *from_double(Call *call, double result)
{
    Number number;
    if (!number_from_double(call->arena, result, &number))
        return call_error(call, WHOLE_CALL, "the result is not a real number");
    return value_number(call->arena, number);
}

const Value *fn_log(Call *call)
{
    double numbers[2];
    return read_doubles(call, numbers) ? from_double(call, log(numbers[0]) / log(numbers[1]))
                                       : NULL;
}

/* Squares and multiplies, as Go does: the last digit of pow(10, 23) differs from libm's. */
static double power(double base, double exponent)
{
    double whole = 0;
    double fraction = modf(fabs(exponent), &whole);
    if (base == 0 || !isfinite(base) || whole > 4096 || fabs(exponent) == 0.5 ||
        (base < 0 && fraction != 0))
        return exponent == -0.5 ? 1 / sqrt(base) : pow(base, exponent);
    if (fraction > 0.5) {
        fraction--;
        whole++;
    }
    double result = exp(fraction * log(fabs(base)));
    int result_scale = 0;
    int scale = 0;
    double square = frexp(base, &scale);
    for (unsigned bits = (unsigned)whole; bits; bits >>= 1) {
        if (bits & 1) {
            result *= square;
            result_scale += scale;
        }
        int shift = 0;
        square = frexp(square * square, &shift);
        scale = scale * 2 + shift;
    }
    return exponent < 0 ? ldexp(1 / result, -result_scale) : ldexp(result, result_scale);
}

const Value *fn_pow(Call *call)
{
    double numbers[2];
    return read_doubles(call, numbers) ? from_double(call, power(numbers[0], numbers[1])) : NULL;
}

const Value *fn_parseint(Call *call)
{
    const Value *text = call->args[0];
    int64_t base = 0;
    if (text->kind != VALUE_STRING)
        return call_wrong_type(call, 0, "a string");
    if (!value_to_int(call->args[1], &base) || base < 2 || base > LARGEST_BASE)
        return call_error(call, 1, "the base must be a whole number from 2 to 62");
    if (!call_spend_each(call, text->length, 1 + text->length / 1024))
        return NULL;

    /* GMP would pass over spaces, and refuse a plus sign. */
    size_t sign = *text->text == '+' || *text->text == '-';
    size_t length = text->length - sign;
    char *digits = text_copy_n(call->arena, text->text + sign, length);
    /* Where case matters, Go puts the small letters first and GMP the capitals. */
    for (size_t i = 0; i < length; i++)
        if (isalpha((unsigned char)digits[i]))
            digits[i] ^= 'a' ^ 'A';
    mpz_t whole;
    mpz_init(whole);
    const Value *result = NULL;
    if (strcspn(digits, " \t\n\v\f\r-") == length && mpz_set_str(whole, digits, (int)base) == 0) {
        if (*text->text == '-')
            mpz_neg(whole, whole);
        mpfr_prec_t bits = (mpfr_prec_t)mpz_sizeinbase(whole, 2);
        mpfr_t number;
        mpfr_init2(number, bits > NUMBER_INT_BITS ? bits : NUMBER_INT_BITS);
        mpfr_set_z(number, whole, MPFR_RNDN);
        result = value_number(call->arena, number_from_mpfr(call->arena, number));
        mpfr_clear(number);
    }
    mpz_clear(whole);
    return result
               ? result
               : call_error(call, 0, "%s is not a whole number in that base", call_quote(call, 0));
}

const Value *fn_round(Call *call)
{
    mpfr_t number;
    number_to_mpfr(call->args[0]->number, number);
    mpfr_rint(number, number, call_is_variant(call, "up") ? MPFR_RNDU : MPFR_RNDD);
    if (mpfr_zero_p(number))
        mpfr_set_zero(number, 1);
    const Value *result = value_number(call->arena, number_from_mpfr(call->arena, number));
    mpfr_clear(number);
    return result;
}

const Value *fn_signum(Call *call)
{
    int64_t number = 0;
    return call_int(call, 0, &number) ? value_int(call->arena, (number > 0) - (number < 0)) : NULL;
}

const Value *fn_sum(Call *call)
{
    const Value *list = call->args[0];
    if (!value_is_sequence(list))
        return call_wrong_type(call, 0, "a list, set or tuple");
    if (!list->count)
        return call_error(call, 0, "an empty list has no sum");
    Number total = {0};
    for (size_t i = 0; i < list->count; i++) {
        const Value *item = call_convert(call, 0, list->items[i], &type_number);
        if (!item)
            return NULL;
        if (item->kind == VALUE_NULL)
            return call_error(call, 0, "element %zu is null", i);
        if (i == 0)
            total = item->number;
        else if (!number_add(call->arena, total, item->number, &total))
            return call_error(call, 0, "opposite infinities have no sum");
    }
    return value_number(call->arena, total);
}
