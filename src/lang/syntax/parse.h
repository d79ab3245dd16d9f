/*
 * parse.h: text to syntax trees.
 *
 * No function here returns NULL. Each reports every error that it can tell apart, and returns what
 * it could read, with EXPR_INVALID for a broken expression and `damaged` on a broken body.
 */
#pragma once

#include "base/diag.h"
#include "lang/syntax/syntax.h"

/* A file in native syntax. */
const Body *parse_file(Arena *arena, Diags *diags, const Source *source);
/* A source that is one expression, as -var and -set give. Newlines in it mean nothing. */
const Expr *parse_expression(Arena *arena, Diags *diags, const Source *source);
/* A source that is one template, as templatefile() reads. */
const Expr *parse_template(Arena *arena, Diags *diags, const Source *source);

/* JSON cannot tell a block from an attribute, so the caller lists the blocks. */
typedef struct BlockShape {
    const char *type; /* NULL ends a list */
    size_t label_count;
    const struct BlockShape *blocks; /* those inside it, or NULL */
} BlockShape;

/* A file in JSON syntax. With NULL for `blocks` everything is an attribute, as in a tfvars file. */
const Body *parse_json_file(Arena *arena, Diags *diags, const Source *source,
                            const BlockShape *blocks);
/* A source that is one JSON value. Its strings are EXPR_JSON_STRING. */
const Expr *parse_json_expression(Arena *arena, Diags *diags, const Source *source);
/* The same as plain data, with no ranges: what jsondecode() gives. */
const Value *parse_json_value(Arena *arena, Diags *diags, const Source *source);
/*
 * Where Terraform wants syntax and not a value (`type`, `depends_on`, `ignore_changes`, `from`),
 * a JSON string holds a bare expression. Returns that, and any other expression as it is.
 */
const Expr *parse_embedded(Arena *arena, Diags *diags, const Expr *expr);
/* Reports what is wrong with an EXPR_JSON_STRING that has no `operand`. */
void parse_json_string_errors(Arena *arena, Diags *diags, const Expr *string);
