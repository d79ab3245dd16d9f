/*
 * splice.h: writes one of a rule's expressions in the terms of the user's own file, by putting the
 * text of each argument in the place of its name.
 */
#pragma once

#include "upgrade/block_text.h"

typedef struct Splice {
    const BlockText *draft;
    const MigrationRule *rule;
    const char *value; /* the text for `value`, or NULL */
    const char *pool;  /* the text of the object at hand, or NULL */
} Splice;

/* Where all that goes in is literal, the result is worked out and written as a literal too. */
const char *splice(const Splice *context, const char *expression);

/* The default of an input at `version`, as text; "null" if it has none. */
const char *splice_default(const BlockText *draft, Version version, const char *name);

/* Whether the expression reads an argument that is not a literal. */
bool splice_varies(const BlockText *draft, const char *expression);

/* The text, in parentheses unless it can stand beside an operator as it is. */
const char *as_operand(Arena *arena, const char *text);
/* The same for a place between brackets or commas, which only a heredoc cannot take. */
const char *as_item(Arena *arena, const char *text);

/* The text as an expression, which is invalid if it does not parse. */
const Expr *expr_from_text(Arena *arena, const char *text);

/* Whether it holds no reference and no function call. */
bool expr_is_literal(const Expr *expr);
