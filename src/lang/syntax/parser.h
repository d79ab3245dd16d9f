/*
 * parser.h: what the parts of the parser share. Others use parse.h.
 *
 * After an error the parser is `failed`: it reports nothing more and sees only TOKEN_END, so every
 * rule unwinds by itself. The body around it then looks for the next line worth reading.
 */
#pragma once

#include "lang/syntax/lexer.h"
#include "lang/syntax/parse.h"

/* A tree takes far more memory than its text, so the size of a file is not limit enough. */
enum { NODE_LIMIT = 1000000 };

typedef struct Parser {
    Arena *arena;
    Diags *diags;
    const Source *source;
    const char *text; /* the source's own, unless `pinned` */
    size_t at;        /* just past what has been read */
    size_t end;
    Range
        pinned; /* the range of everything, when `text` is a JSON string with its escapes undone */
    bool newlines; /* they count here */
    bool failed;
    size_t failed_at;
    unsigned depth;  /* of nesting */
    unsigned height; /* of the tallest chain of operators in what has been read */
    size_t nodes;    /* made so far */
    VEC(Range) comments;
    struct {
        Token token;
        size_t at;
        bool newlines;
    } peeked;
} Parser;

/* Starts after any byte order mark. */
Parser parser_new(Arena *arena, Diags *diags, const Source *source);

Token parser_peek(Parser *parser);
Token parser_next(Parser *parser);
/* Reads the next token if it is of that kind, or that word. */
bool parser_accept(Parser *parser, int kind);
bool parser_accept_word(Parser *parser, const char *word);
/* Reads a name, or fails with `detail` and returns "". */
const char *parser_name(Parser *parser, const char *summary, const char *detail);
const char *parser_token_text(Parser *parser, Token token);

Range parser_range(const Parser *parser, size_t start, size_t end);
/* A node from `start` up to what has been read. */
Expr *parser_node(Parser *parser, ExprKind kind, size_t start);
Expr *parser_literal(Parser *parser, const Value *value, size_t start, size_t end);

/* Goes one level deeper, or fails. The caller restores `depth`. */
bool parser_descend(Parser *parser);

void parser_fail(Parser *parser, size_t start, size_t end, const char *summary, const char *detail);
/* Fails at the next token. If that is no token at all, says what is wrong with it instead. */
void parser_unexpected(Parser *parser, const char *summary, const char *detail);
/* Fails at a character that cannot stand where it does, or a byte that is not UTF-8. */
void parser_bad_character(Parser *parser, size_t at);
/* Reads the `closer` of the bracket `opener`. Otherwise fails, with `detail` unless the text ends.
 */
void parser_close(Parser *parser, Token opener, int closer, const char *detail);

/* The grammar's rules that are used across files. */

const Expr *parser_expression(Parser *parser);
/* An expression that is all the rest of the text. */
const Expr *parser_lone_expression(Parser *parser);
/* After `for`: the names and the collection. */
ExprLoop *parser_loop_header(Parser *parser);
/* The attributes, indexes and splats that follow `operand`, which began at `start`. */
const Expr *parser_traversal(Parser *parser, Expr *operand, size_t start);
Expr *parser_number(Parser *parser, Token token);
/* After `opener`, which is a quote or a heredoc's first line; for TOKEN_END, all the rest. */
Expr *parser_template(Parser *parser, Token opener);
