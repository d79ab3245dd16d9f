#include "lang/functions/regex_syntax.h"

#include <ctype.h>
#include <pcre2.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "lang/functions/unicode.h"

/* Since 10.40 a bare script name also takes in the characters that the script shares. */
#if PCRE2_MAJOR == 10 && PCRE2_MINOR < 40
#define SCRIPT ""
#else
#define SCRIPT "sc:"
#endif

#define WORD_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

enum { MOST_REPEATS = 1000, LAST_CODE = 0x10FFFF };

typedef struct Group {
    bool captures;
    long copies; /* the largest product of the repeat counts nested in it */
} Group;

typedef struct Translator {
    const char *at, *end;
    Buf out;
    VEC(Group) open;
    bool repeatable;
    long copies; /* as in Group, of what a repeat operator would now apply to */
    RegexSyntax result;
} Translator;

static void refuse(Translator *t, const char *problem)
{
    if (!t->result.problem)
        t->result.problem = problem;
    t->at = t->end;
}

static bool accept(Translator *t, const char *text)
{
    bool found = text_starts(t->at, text);
    t->at += found ? strlen(text) : 0;
    return found;
}

static bool next_is(const Translator *t, size_t ahead, const char *set)
{
    return t->at + ahead < t->end && t->at[ahead] && strchr(set, t->at[ahead]);
}

static int32_t read_code(Translator *t)
{
    int32_t code = 0;
    if (t->at < t->end)
        t->at += unicode_next((Bytes){t->at, (size_t)(t->end - t->at)}, 0, &code);
    else
        refuse(t, "it ends too early");
    return code;
}

static int32_t read_digits(Translator *t, int base, size_t least, size_t most)
{
    int32_t code = 0;
    size_t count = 0;
    const char *digits = base == 8 ? "01234567" : "0123456789abcdefABCDEF";
    for (; count < most && next_is(t, 0, digits) && code <= LAST_CODE; count++)
        code = code * base + (int32_t)strtol((char[]){*t->at++, 0}, NULL, base);
    if (count < least || code > LAST_CODE)
        refuse(t, "an escape names no character");
    return code;
}

/* One literal character, escaped or not. */
static int32_t read_character(Translator *t)
{
    static const char letters[] = "afnrtv";
    if (!accept(t, "\\"))
        return read_code(t);
    if (next_is(t, 0, "0") || (next_is(t, 0, "1234567") && next_is(t, 1, "01234567")))
        return read_digits(t, 8, 1, 3);
    if (accept(t, "x{")) {
        int32_t code = read_digits(t, 16, 1, SIZE_MAX);
        if (!accept(t, "}"))
            refuse(t, "an escape lacks its closing brace");
        return code;
    }
    if (accept(t, "x"))
        return read_digits(t, 16, 2, 2);
    if (next_is(t, 0, letters))
        return "\a\f\n\r\t\v"[strchr(letters, *t->at++) - letters];
    int32_t code = read_code(t);
    if (code > 0x7F || isalnum(code))
        refuse(t, "it has an escape that Terraform does not know, such as a backreference");
    return code;
}

static void emit_character(Translator *t, int32_t code)
{
    buf_printf(&t->out, "\\x{%x}", (unsigned)code);
}

static const char *property_name(Arena *arena, const char *name)
{
    static const char *const aliases[][2] = {
        {"Any", "Any"},        {"Letter", "L"},
        {"LC", "L&"},          {"CasedLetter", "L&"},
        {"Mark", "M"},         {"UppercaseLetter", "Lu"},
        {"Number", "N"},       {"LowercaseLetter", "Ll"},
        {"Punctuation", "P"},  {"DecimalNumber", "Nd"},
        {"Symbol", "S"},       {"SpaceSeparator", "Zs"},
        {"Separator", "Z"},    {"Control", "Cc"},
        {"Other", "C"},        {"digit", "Nd"},
        {"punct", "P"},        {"CurrencySymbol", "Sc"},
        {"MathSymbol", "Sm"},  {"NonspacingMark", "Mn"},
        {"OtherLetter", "Lo"}, {"DashPunctuation", "Pd"},
        {"ASCII", "ASCII"},    {"TitlecaseLetter", "Lt"},
    };
    const char *bare = text_replace(arena, text_replace(arena, name, "_", ""), " ", "");
    for (size_t i = 0; i < COUNT_OF(aliases); i++)
        if (strcasecmp(bare, aliases[i][0]) == 0)
            return aliases[i][1];
    return strlen(name) <= 2 ? name : text_format(arena, SCRIPT "%s", name);
}

static void translate_property(Translator *t)
{
    bool negated = t->at[1] == 'P';
    t->at += 2;
    bool braced = accept(t, "{");
    negated ^= braced && accept(t, "^");
    size_t length = braced ? strspn(t->at, WORD_CHARACTERS " ") : next_is(t, 0, WORD_CHARACTERS);
    const char *name = text_copy_n(t->out.arena, t->at, length);
    t->at += length;
    if (!length || (braced && !accept(t, "}")))
        refuse(t, "\\p names no Unicode class");
    buf_printf(&t->out, "\\%c{%s}", negated ? 'P' : 'p', property_name(t->out.arena, name));
}

/* An escape that stands for a class, written as it would be between brackets. */
static bool translate_class_escape(Translator *t)
{
    if (!next_is(t, 0, "\\") || !next_is(t, 1, "dDwWsSpP"))
        return false;
    if (next_is(t, 1, "pP")) {
        translate_property(t);
    } else if (accept(t, "\\s")) {
        buf_add(&t->out, "\\t\\n\\f\\r ");
    } else if (accept(t, "\\S")) {
        buf_add(&t->out, "\\x00-\\x08\\x0b\\x0e-\\x1f!-\\x{10ffff}");
    } else {
        buf_add_n(&t->out, t->at, 2);
        t->at += 2;
    }
    return true;
}

/* A name such as [:alpha:]. PCRE2 knows the same ones. */
static bool translate_posix_class(Translator *t)
{
    if (!text_starts(t->at, "[:"))
        return false;
    size_t length = 2 + strspn(t->at + 2, "^" WORD_CHARACTERS);
    if (!text_starts(t->at + length, ":]"))
        return false;
    buf_add_n(&t->out, t->at, length + 2);
    t->at += length + 2;
    return true;
}

static void translate_class(Translator *t)
{
    buf_add(&t->out, accept(t, "^") ? "[^" : "[");
    do {
        if (t->at == t->end) {
            refuse(t, "a [ is never closed");
            return;
        }
        if (translate_posix_class(t) || translate_class_escape(t))
            continue;
        emit_character(t, read_character(t));
        if (next_is(t, 0, "-") && !next_is(t, 1, "]")) {
            buf_add_char(&t->out, *t->at++);
            emit_character(t, read_character(t));
        }
    } while (!accept(t, "]"));
    buf_add_char(&t->out, ']');
}

static void translate_flags(Translator *t)
{
    size_t set = strspn(t->at, "imsU");
    size_t cleared = t->at[set] == '-' ? strspn(t->at + set + 1, "imsU") : 0;
    size_t length = set + (cleared ? cleared + 1 : 0);
    if (!next_is(t, length, ":)")) {
        refuse(t, "it has a (?...) form that Terraform does not know, such as a lookaround");
        return;
    }
    buf_add(&t->out, "(?");
    buf_add_n(&t->out, t->at, length + 1);
    if (t->at[length] == ':')
        VEC_PUSH(t->out.arena, &t->open, (Group){false, 1});
    t->at += length + 1;
}

static void open_group(Translator *t)
{
    const char *name = NULL;
    t->repeatable = false;
    if (accept(t, "?P<") || (!next_is(t, 2, "=!") && accept(t, "?<"))) {
        size_t length = strspn(t->at, WORD_CHARACTERS);
        name = text_copy_n(t->out.arena, t->at, length);
        t->at += length;
        if (!length || !accept(t, ">"))
            refuse(t, "a group's name must be letters, digits and underscores");
    } else if (accept(t, "?")) {
        translate_flags(t);
        return;
    }
    VEC_PUSH(t->out.arena, &t->result.names, name);
    VEC_PUSH(t->out.arena, &t->open, (Group){true, 1});
    buf_add(&t->out, "()(?:(");
}

static void close_group(Translator *t)
{
    if (!t->open.count) {
        refuse(t, "a ) closes no group");
        return;
    }
    Group group = t->open.items[--t->open.count];
    t->copies = group.copies;
    if (t->open.count && group.copies > t->open.items[t->open.count - 1].copies)
        t->open.items[t->open.count - 1].copies = group.copies;
    if (group.captures)
        buf_add(&t->out, next_is(t, 0, "*+") ? ")(?C1)" : ")");
    buf_add_char(&t->out, ')');
}

/* The length of the count at `text`, or 0. One with a leading zero is plain text to Go. */
static size_t count_length(const char *text, long *most)
{
    size_t length = strspn(text, "0123456789");
    if (length)
        *most = strtol(text, NULL, 10);
    return length > 1 && *text == '0' ? 0 : length;
}

/* The length of the repeat operator that comes next, or 0. `most` is its last count, or 1. */
static size_t repeat_length(const Translator *t, long *most)
{
    *most = 1;
    if (!next_is(t, 0, "{"))
        return next_is(t, 0, "*+?");
    size_t length = 1 + count_length(t->at + 1, most);
    if (length > 1 && t->at[length] == ',')
        length += 1 + count_length(t->at + length + 1, most);
    return length > 1 && t->at[length] == '}' ? length + 1 : 0;
}

static bool translate_repeat(Translator *t)
{
    long most = 0;
    size_t length = repeat_length(t, &most);
    if (!length)
        return false;
    length += next_is(t, length, "?");
    buf_add_n(&t->out, t->at, length);
    t->at += length;
    if (!t->repeatable)
        refuse(t, "a repeat operator follows nothing that can be repeated");
    else if (most > MOST_REPEATS / t->copies)
        refuse(t, "it repeats something more than 1000 times");
    else if (t->open.count && most * t->copies > t->open.items[t->open.count - 1].copies)
        t->open.items[t->open.count - 1].copies = most * t->copies;
    t->repeatable = false;
    return true;
}

/* Go lets an assertion be repeated, which PCRE2 allows only for a group. */
static bool translate_assertion(Translator *t)
{
    static const char *const assertions[] = {"^", "$", "\\A", "\\z", "\\b", "\\B"};
    for (size_t i = 0; i < COUNT_OF(assertions); i++) {
        if (accept(t, assertions[i])) {
            buf_printf(&t->out, "(?:%s)", assertions[i]);
            return true;
        }
    }
    return false;
}

static void translate_next(Translator *t)
{
    if (translate_repeat(t))
        return;
    t->repeatable = !next_is(t, 0, "|");
    t->copies = 1;
    if (next_is(t, 0, "|.")) {
        buf_add_char(&t->out, *t->at++);
    } else if (accept(t, "(")) {
        open_group(t);
    } else if (accept(t, ")")) {
        close_group(t);
    } else if (accept(t, "[")) {
        translate_class(t);
    } else if (accept(t, "\\Q")) {
        while (t->at < t->end && !accept(t, "\\E"))
            emit_character(t, read_code(t));
    } else if (next_is(t, 0, "\\") && next_is(t, 1, "dDwWsSpP")) {
        buf_add_char(&t->out, '[');
        translate_class_escape(t);
        buf_add_char(&t->out, ']');
    } else if (!translate_assertion(t)) {
        emit_character(t, read_character(t));
    }
}

RegexSyntax regex_translate(Arena *arena, Bytes pattern)
{
    const char *text = text_copy_n(arena, pattern.data, pattern.length);
    Translator t = {text, text + pattern.length, {.arena = arena}};
    while (t.at < t.end)
        translate_next(&t);
    if (t.open.count)
        refuse(&t, "a ( is never closed");
    t.result.pattern = buf_text(&t.out);
    return t.result;
}
