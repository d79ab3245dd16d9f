/*
 * lexer.h: the tokens of native syntax, outside strings. The parser reads the inside of strings and
 * heredocs itself, so the lexer has no state.
 */
#pragma once

#include <stddef.h>

typedef enum TokenKind {
    /* Any other token of one character, such as a bracket or a quote, is that character. */
    TOKEN_END = 256,
    TOKEN_NEWLINE,
    TOKEN_COMMENT,
    TOKEN_NAME,
    TOKEN_NUMBER,
    TOKEN_HEREDOC, /* `<<EOT` or `<<-EOT`, with its line ending */
    TOKEN_EQUAL,
    TOKEN_NOT_EQUAL,
    TOKEN_LESS_EQUAL,
    TOKEN_GREATER_EQUAL,
    TOKEN_AND,
    TOKEN_OR,
    TOKEN_ARROW,
    TOKEN_SCOPE,
    TOKEN_ELLIPSIS,
    TOKEN_STRIP_CLOSE, /* `~}` */
    TOKEN_INVALID,     /* one character that has no place here, or one byte that is not UTF-8 */
} TokenKind;

typedef struct Token {
    int kind; /* a TokenKind or a character */
    size_t start;
    size_t end;
} Token;

/* The first token from `at` on, after any spaces and tabs. */
Token lexer_next(const char *text, size_t at, size_t end);

/* The length of the name that `text` starts with, or 0. */
size_t identifier_length(const char *text, size_t length);

/* Reads one character and returns its size, or 0 if the bytes are not UTF-8. */
size_t character_at(const char *text, size_t length, int *point);
