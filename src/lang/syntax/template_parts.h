/* template_parts.h: a string, heredoc or template as a flat list, before directives are nested. */
#pragma once

#include "lang/syntax/parser.h"

typedef enum PartKind {
    PART_TEXT,
    PART_INTERPOLATION,
    PART_IF,
    PART_FOR,
    PART_ELSE,
    PART_ENDIF,
    PART_ENDFOR,
} PartKind;

typedef struct TemplatePart {
    PartKind kind;
    size_t start, end;
    const char *text; /* a line at most, with escapes undone and white space stripped */
    size_t length;
    const Expr *expr; /* an interpolation's, or an if's condition */
    ExprLoop *loop;
} TemplatePart;

typedef VEC(TemplatePart) TemplateParts;

/* Reads through the end of the template that `opener` began; see parser_template. */
TemplateParts template_read_parts(Parser *parser, Token opener);

/* How many bytes from here on mean only themselves, in any kind of template. */
size_t template_plain_length(const Parser *parser);
