#include "lang/syntax/lexer.h"

#include <stdbool.h>
#include <string.h>
#include <utf8proc.h>

#include "base/vec.h"

size_t character_at(const char *text, size_t length, int *point)
{
    utf8proc_int32_t found = (unsigned char)text[0];
    utf8proc_ssize_t size = 1;
    if (found >= 0x80)
        size = utf8proc_iterate((const utf8proc_uint8_t *)text, (utf8proc_ssize_t)length, &found);
    *point = found;
    return size > 0 ? (size_t)size : 0;
}

static bool is_digit(int character)
{
    return character >= '0' && character <= '9';
}

static bool is_name_character(int point, bool first)
{
    if (point < 0x80) {
        bool letter = ((point | 0x20) >= 'a' && (point | 0x20) <= 'z') || point == '_';
        return letter || (!first && (is_digit(point) || point == '-'));
    }
    utf8proc_category_t category = utf8proc_category(point);
    if ((category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO) ||
        category == UTF8PROC_CATEGORY_NL)
        return true;
    return !first && (category == UTF8PROC_CATEGORY_MN || category == UTF8PROC_CATEGORY_MC ||
                      category == UTF8PROC_CATEGORY_ND || category == UTF8PROC_CATEGORY_PC);
}

size_t identifier_length(const char *text, size_t length)
{
    size_t at = 0;
    while (at < length) {
        int point = 0;
        size_t size = character_at(text + at, length - at, &point);
        if (size == 0 || !is_name_character(point, at == 0))
            break;
        at += size;
    }
    return at;
}

static bool starts(const char *text, size_t length, const char *prefix)
{
    return text[0] == prefix[0] && strlen(prefix) <= length &&
           memcmp(text, prefix, strlen(prefix)) == 0;
}

static size_t newline_length(const char *text, size_t length)
{
    if (length > 0 && text[0] == '\n')
        return 1;
    return length > 1 && starts(text, length, "\r\n") ? 2 : 0;
}

/* Takes any run of digits, points and exponents that does not end in a point; "1.2.3" is one. */
static size_t number_length(const char *text, size_t length)
{
    size_t end = 0;
    for (size_t at = 0; at < length; at++) {
        if ((text[at] == 'e' || text[at] == 'E') && at + 1 < length) {
            at += text[at + 1] == '+' || text[at + 1] == '-' ? 2 : 1;
            if (at == length || !is_digit(text[at]))
                break;
        }
        if (is_digit(text[at]))
            end = at + 1;
        else if (text[at] != '.')
            break;
    }
    return end;
}

static size_t comment_length(const char *text, size_t length)
{
    if (text[0] == '#' || starts(text, length, "//")) {
        const char *newline = memchr(text, '\n', length);
        return newline ? (size_t)(newline - text) - (newline[-1] == '\r') : length;
    }
    for (size_t at = 2; starts(text, length, "/*") && at + 1 < length; at++) {
        if (text[at] == '*' && text[at + 1] == '/')
            return at + 2;
    }
    return 0;
}

static size_t heredoc_length(const char *text, size_t length)
{
    if (!starts(text, length, "<<"))
        return 0;
    size_t at = starts(text, length, "<<-") ? 3 : 2;
    size_t word = identifier_length(text + at, length - at);
    size_t newline = newline_length(text + at + word, length - at - word);
    return word && newline ? at + word + newline : 0;
}

static size_t symbol_length(const char *text, size_t length, int *kind)
{
    static const struct {
        const char *text;
        TokenKind kind;
    } symbols[] = {
        {"==", TOKEN_EQUAL},         {"!=", TOKEN_NOT_EQUAL}, {"<=", TOKEN_LESS_EQUAL},
        {">=", TOKEN_GREATER_EQUAL}, {"&&", TOKEN_AND},       {"||", TOKEN_OR},
        {"=>", TOKEN_ARROW},         {"::", TOKEN_SCOPE},     {"...", TOKEN_ELLIPSIS},
        {"~}", TOKEN_STRIP_CLOSE},
    };
    for (size_t i = 0; i < COUNT_OF(symbols); i++) {
        if (starts(text, length, symbols[i].text)) {
            *kind = (int)symbols[i].kind;
            return strlen(symbols[i].text);
        }
    }
    /* A comment that is never closed comes here too. */
    bool single =
        text[0] && strchr("{}[]().,*/%+-=<>!?:\"", text[0]) && !starts(text, length, "/*");
    *kind = single ? text[0] : TOKEN_INVALID;
    int point = 0;
    size_t size = character_at(text, length, &point);
    return size ? size : 1;
}

Token lexer_next(const char *text, size_t at, size_t end)
{
    static const struct {
        size_t (*length)(const char *text, size_t length);
        TokenKind kind;
    } readers[] = {{identifier_length, TOKEN_NAME},
                   {newline_length, TOKEN_NEWLINE},
                   {comment_length, TOKEN_COMMENT},
                   {heredoc_length, TOKEN_HEREDOC}};

    while (at < end && (text[at] == ' ' || text[at] == '\t'))
        at++;
    if (at >= end)
        return (Token){TOKEN_END, end, end};
    if (is_digit(text[at]))
        return (Token){TOKEN_NUMBER, at, at + number_length(text + at, end - at)};
    for (size_t i = 0; i < COUNT_OF(readers); i++) {
        size_t length = readers[i].length(text + at, end - at);
        if (length)
            return (Token){(int)readers[i].kind, at, at + length};
    }
    Token token = {.start = at};
    token.end = at + symbol_length(text + at, end - at, &token.kind);
    return token;
}
