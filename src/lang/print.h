/*
 * print.h: values and types as Terraform source text.
 *
 * What is printed parses back to the same content: strings are quoted with `${`, `%{` and control
 * characters escaped. Unknowns print as `(known after apply)` or `(unknown)`, and sensitive values
 * as `(sensitive value)`.
 */
#pragma once

#include "base/buf.h"
#include "lang/value.h"

/* All zero: on one line, with secrets hidden. */
typedef struct PrintStyle {
    bool multiline;      /* an item a line, laid out as `terraform fmt` would */
    unsigned indent;     /* columns before the line on which the text starts */
    bool show_sensitive; /* print what is marked */
    bool typed;          /* as `terraform console` does: tolist([...]), tostring(null) */
} PrintStyle;

void print_value(Buf *out, const Value *value, PrintStyle style);
/* A constraint, with optional() and its defaults. */
void print_type(Buf *out, const Type *type, PrintStyle style);
/* `length` bytes as a quoted string. */
void print_quoted(Buf *out, const char *text, size_t length);
/* An object's key: bare where that is allowed, else quoted. */
void print_key(Buf *out, const char *key);

/* On one line, with secrets hidden. */
const char *value_to_hcl(Arena *arena, const Value *value);
const char *type_to_hcl(Arena *arena, const Type *type);
const char *string_to_hcl(Arena *arena, const char *text);

/* Whether `text` can stand as a bare name. */
bool is_identifier(const char *text);
