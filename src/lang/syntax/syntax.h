/*
 * syntax.h: the tree of a parsed file, the same for native and JSON syntax.
 *
 * Every part keeps its byte range in the file, so that text can be edited by it.
 */
#pragma once

#include "base/map.h"
#include "lang/value.h"

/* How deep brackets, blocks, templates and values may nest. */
enum { NESTING_LIMIT = 256 };

typedef struct Expr Expr;
typedef struct Body Body;

/* Each kind names the fields of Expr that it uses. */
typedef enum ExprKind {
    EXPR_INVALID,       /* stands for a syntax error, which has been reported */
    EXPR_LITERAL,       /* value: a number, bool, null, or a string with nothing interpolated */
    EXPR_REFERENCE,     /* name, then steps: `var.pools[0].name`, or a bare word */
    EXPR_TRAVERSAL,     /* operand, then steps: `f(x)[0].name` */
    EXPR_TUPLE,         /* items */
    EXPR_OBJECT,        /* pairs */
    EXPR_CALL,          /* name, name_range, items, expands */
    EXPR_PARENS,        /* operand */
    EXPR_UNARY,         /* op, operand */
    EXPR_BINARY,        /* op, left, right */
    EXPR_CONDITIONAL,   /* operand ? left : right */
    EXPR_FOR,           /* loop */
    EXPR_TEMPLATE,      /* items, joined as strings */
    EXPR_INTERPOLATION, /* operand: "${x}" alone, which keeps the type of x */
    EXPR_TEMPLATE_FOR,  /* loop, whose results are joined */
    EXPR_JSON_STRING,   /* value: its text; operand: that text as a template, NULL if malformed */
} ExprKind;

typedef enum Operator {
    OP_OR,
    OP_AND,
    OP_EQUAL,
    OP_NOT_EQUAL,
    OP_LESS,
    OP_LESS_EQUAL,
    OP_GREATER,
    OP_GREATER_EQUAL,
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_MODULO,
    OP_NOT,
    OP_NEGATE,
} Operator;

typedef enum TraversalKind {
    TRAVERSE_ATTRIBUTE, /* .name */
    TRAVERSE_INDEX,     /* [key] or .0 */
    TRAVERSE_SPLAT,     /* [*] or .* */
} TraversalKind;

typedef struct TraversalStep {
    TraversalKind kind;
    Range range;
    const char *name;  /* attribute */
    const Expr *index; /* index */
    const Value *key;  /* index: its value. In the tree only a literal has one; else it is NULL */
    size_t span;       /* splat: how many of the steps after it apply to each item */
} TraversalStep;

/* One `key = value` of an object. */
typedef struct ExprPair {
    const Expr *key;  /* a bare word has become a string literal, with the word as its `name` */
    const char *name; /* the key, if it is a bare word or a plain string; else NULL */
    const Expr *value;
    Range range; /* key to value, without a comma */
} ExprPair;

/* [for KEY_NAME, VALUE_NAME in COLLECTION : VALUE if CONDITION], or {... : KEY => VALUE...} */
typedef struct ExprLoop {
    const char *key_name; /* or NULL */
    const char *value_name;
    const Expr *collection;
    const Expr *key; /* NULL when the result is a tuple */
    const Expr *value;
    const Expr *condition; /* or NULL */
    bool groups;
} ExprLoop;

struct Expr {
    ExprKind kind;
    Operator op;
    Range range; /* with its quotes or brackets; a heredoc's ends with its closing word */
    const Value *value;
    const char *name;
    Range name_range;
    const Expr *operand, *left, *right;
    size_t count; /* of items, pairs or steps */
    const Expr *const *items;
    const ExprPair *pairs;
    const TraversalStep *steps;
    const ExprLoop *loop;
    bool expands; /* the last argument is followed by `...` */
};

typedef struct Attribute {
    const char *name;
    Range name_range;
    const Expr *expr;
    Range range; /* name to the end of the expression */
} Attribute;

typedef struct Block {
    const char *type;
    Range type_range;
    size_t label_count;
    const char *const *labels;
    const Range *label_ranges;
    Range header; /* the type and the labels */
    const Body *body;
    Range range; /* type to the closing brace */
} Block;

struct Body {
    size_t attribute_count;
    const Attribute *attributes; /* in the file's order, with distinct names */
    const Map *by_name;          /* of those, if they are many; else NULL */
    size_t block_count;
    const Block *blocks; /* in the file's order */
    Range range;         /* a block's: with both braces; a file's: all of it */
    bool is_json;        /* then a nested block that no BlockShape names is an attribute */
    bool damaged;        /* a syntax error may have hidden some of its content */
    size_t comment_count;
    const Range *comments; /* in a file's own body: every comment, without its line ending */
};

/* The attribute called `name`, or NULL. */
const Attribute *body_attribute(const Body *body, const char *name);
/* The first block of that type, or NULL. */
const Block *body_block(const Body *body, const char *type);

/* The last pair of an object expression whose key is plainly `name`; NULL for other kinds too. */
const ExprPair *expr_pair(const Expr *expr, const char *name);
/* The word, if the expression is one bare word or a JSON string; else NULL. */
const char *expr_keyword(const Expr *expr);
/* Whether it is a reference whose every step is an attribute or a literal index. */
bool expr_is_static_reference(const Expr *expr);
/* Looks through parentheses, "${...}" and JSON strings to the expression inside. */
const Expr *expr_unwrap(const Expr *expr);

typedef void ExprVisitor(void *context, const Expr *expr);
/* Visits `expr` and everything in it, parents first. */
void expr_walk(const Expr *expr, ExprVisitor *visit, void *context);
/* Visits each EXPR_REFERENCE, in taken and untaken branches alike, that no `for` in `expr` binds.
 */
void expr_references(const Expr *expr, ExprVisitor *visit, void *context);
