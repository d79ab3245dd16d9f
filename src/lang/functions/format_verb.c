#include "lang/functions/format_verb.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

#include "base/text.h"
#include "lang/number_mpfr.h"

enum { DEFAULT_PRECISION = 6, SMALLEST_PLAIN_EXPONENT = -4 };

static const char *sign_of(const Verb *verb, bool negative)
{
    if (negative)
        return "-";
    if (verb->plus)
        return "+";
    return verb->space ? " " : "";
}

/* Zeros go between the head, which holds the sign, and the digits; spaces go outside both. */
static void pad(Buf *out, const Verb *verb, const char *head, const char *digits, bool zeros)
{
    size_t length = strlen(head) + strlen(digits);
    size_t padding = verb->width > length ? verb->width - length : 0;
    buf_repeat(out, ' ', zeros || verb->minus ? 0 : padding);
    buf_add(out, head);
    buf_repeat(out, '0', zeros ? padding : 0);
    buf_add(out, digits);
    buf_repeat(out, ' ', !zeros && verb->minus ? padding : 0);
}

void verb_print_integer(Buf *out, const Verb *verb, Number number)
{
    static const struct {
        char letter;
        int base; /* negative for capitals */
        const char *prefix;
    } bases[] = {{'d', 10, ""}, {'b', 2, "0b"}, {'o', 8, "0"}, {'x', 16, "0x"}, {'X', -16, "0X"}};
    size_t row = COUNT_OF(bases) - 1;
    while (row && bases[row].letter != verb->letter)
        row--;

    const char *digits = number_whole_text(out->arena, number, bases[row].base);
    digits += *digits == '-';
    if (verb->precision == 0 && number_sign(number) == 0)
        return;

    Buf head = {.arena = out->arena};
    buf_add(&head, sign_of(verb, number_sign(number) < 0));
    buf_add(&head, verb->sharp ? bases[row].prefix : "");
    if (verb->precision > (long)strlen(digits))
        buf_repeat(&head, '0', (size_t)verb->precision - strlen(digits));
    pad(out, verb, buf_text(&head), digits, verb->zero && !verb->minus && verb->precision < 0);
}

/* The fewest digits that read back, with an exponent only for very small and large numbers. */
static const char *shortest(Arena *arena, Number number, char letter)
{
    long exponent = 0;
    if (number_sign(number) == 0)
        return "0";
    const char *digits = number_digits(arena, number, &exponent);
    exponent--;
    if (exponent >= SMALLEST_PLAIN_EXPONENT && exponent < DEFAULT_PRECISION)
        return number_text(arena, number) + (number_sign(number) < 0);
    return text_format(arena, "%c%s%s%c%+03ld", digits[0], digits[1] ? "." : "", digits + 1,
                       letter == 'G' ? 'E' : 'e', exponent);
}

static const char *rounded(Arena *arena, Number number, char letter, long precision)
{
    mpfr_t real;
    number_to_mpfr(number, real);
    mpfr_abs(real, real, MPFR_RNDN);
    char *printed = NULL;
    if (mpfr_asprintf(&printed, text_format(arena, "%%.%ldR%c", precision, letter), real) < 0)
        arena_exhausted();
    const char *digits = text_copy(arena, printed);
    mpfr_free_str(printed);
    mpfr_clear(real);
    return digits;
}

void verb_print_float(Buf *out, const Verb *verb, Number number)
{
    const char *sign = sign_of(verb, signbit(number_to_double(number)));
    long precision = verb->precision < 0 ? DEFAULT_PRECISION : verb->precision;
    if (number_is_infinite(number))
        pad(out, verb, *sign ? sign : "+", "Inf", false);
    else if (verb->precision < 0 && tolower(verb->letter) == 'g')
        pad(out, verb, sign, shortest(out->arena, number, verb->letter), verb->zero);
    else
        pad(out, verb, sign, rounded(out->arena, number, verb->letter, precision), verb->zero);
}
