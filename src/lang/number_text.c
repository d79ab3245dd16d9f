/* The shortest decimal form of a number, digit for digit as Go's big.Float finds it. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "lang/number_mpfr.h"

/* 0.DIGITS times ten to the power `exponent`, with no trailing zero. */
typedef struct Decimal {
    char *digits;
    size_t count;
    long exponent;
} Decimal;

static void cut(Decimal *decimal, size_t count)
{
    while (count > 0 && decimal->digits[count - 1] == '0')
        count--;
    decimal->count = count;
    decimal->digits[count] = '\0';
}

static void round_up(Decimal *decimal, size_t count)
{
    while (count > 0 && decimal->digits[count - 1] == '9')
        count--;
    if (count == 0) {
        decimal->digits[count++] = '0';
        decimal->exponent++;
    }
    decimal->digits[count - 1]++;
    cut(decimal, count);
}

static char digit_at(const Decimal *decimal, size_t index)
{
    return (char)(index < decimal->count ? decimal->digits[index] : '0');
}

static bool nearer_above(const Decimal *decimal, size_t count)
{
    bool halfway = digit_at(decimal, count) == '5' && count + 1 == decimal->count;
    return halfway ? (decimal->digits[count - 1] - '0') % 2 : digit_at(decimal, count) >= '5';
}

/* Every digit of (mantissa + offset) times two to the power `shift`. */
static Decimal expand(Arena *arena, mpz_srcptr mantissa, long offset, long shift)
{
    mpz_t whole;
    mpz_t scale;
    mpz_init_set_si(whole, offset);
    mpz_add(whole, whole, mantissa);
    mpz_init(scale);
    mpz_ui_pow_ui(scale, shift < 0 ? 5 : 2, (unsigned long)(shift < 0 ? -shift : shift));
    mpz_mul(whole, whole, scale);

    Decimal decimal = {.digits = ARENA_ARRAY(arena, char, mpz_sizeinbase(whole, 10) + 2)};
    size_t count = strlen(mpz_get_str(decimal.digits, 10, whole));
    decimal.exponent = (long)count + (shift < 0 ? shift : 0);
    cut(&decimal, count);
    mpz_clear(whole);
    mpz_clear(scale);
    return decimal;
}

/* Stops at the first digit that tells `exact` from the halfway points on both sides of it. */
static void shorten(Decimal *exact, const Decimal *lower, const Decimal *upper, bool inclusive)
{
    for (size_t i = 0; i < exact->count; i++) {
        char digit = exact->digits[i];
        char above = digit_at(upper, i);
        bool down = digit != digit_at(lower, i) || (inclusive && i + 1 == lower->count);
        bool up = digit != above && (inclusive || digit + 1 < above || i + 1 < upper->count);
        if (!down && !up)
            continue;
        if (i + 1 < exact->count && up && (!down || nearer_above(exact, i + 1)))
            round_up(exact, i + 1);
        else
            cut(exact, i + 1);
        return;
    }
}

const char *number_digits(Arena *arena, Number number, long *exponent)
{
    SCRATCH_ARENA(scratch);
    mpfr_t value;
    mpz_t mantissa;
    number_to_mpfr(number, value);
    mpz_init(mantissa);
    long shift = mpfr_get_z_2exp(mantissa, value) - 1;
    bool even = mpz_even_p(mantissa);
    mpz_abs(mantissa, mantissa);
    mpz_mul_2exp(mantissa, mantissa, 1); /* so that one unit is half of the last place */

    Decimal exact = expand(scratch, mantissa, 0, shift);
    Decimal lower = expand(scratch, mantissa, -1, shift);
    Decimal upper = expand(scratch, mantissa, 1, shift);
    shorten(&exact, &lower, &upper, even);
    mpz_clear(mantissa);
    mpfr_clear(value);
    *exponent = exact.exponent;
    return text_copy(arena, exact.digits);
}

const char *number_text(Arena *arena, Number number)
{
    if (!number.big)
        return text_format(arena, "%" PRId64, number.small);
    int sign = number_sign(number);
    if (sign == 0)
        return "-0"; /* the other zero is inline */
    if (number_is_infinite(number))
        return sign < 0 ? "-Inf" : "+Inf";

    long exponent = 0;
    const char *digits = number_digits(arena, number, &exponent);
    long count = (long)strlen(digits);
    Buf text = {.arena = arena};
    buf_add(&text, sign < 0 ? "-" : "");
    if (exponent <= 0) {
        buf_add(&text, "0.");
        buf_repeat(&text, '0', (size_t)-exponent);
        buf_add(&text, digits);
    } else if (exponent >= count) {
        buf_add(&text, digits);
        buf_repeat(&text, '0', (size_t)(exponent - count));
    } else {
        buf_printf(&text, "%.*s.%s", (int)exponent, digits, digits + exponent);
    }
    return buf_text(&text);
}

const char *number_whole_text(Arena *arena, Number number, int base)
{
    mpfr_t real;
    mpz_t whole;
    number_to_mpfr(number, real);
    mpz_init(whole);
    mpfr_get_z(whole, real, MPFR_RNDZ);
    char *text = arena_alloc(arena, mpz_sizeinbase(whole, abs(base)) + 2, 1);
    mpz_get_str(text, base, whole);
    mpz_clear(whole);
    mpfr_clear(real);
    return text;
}

const char *number_identity(Arena *arena, Number number)
{
    /* Whole numbers are equal only in every digit, whatever their precision. */
    if (number.big && number_is_whole(number))
        return number_whole_text(arena, number, 10);
    return number_text(arena, number);
}
