#include "lang/syntax/parser.h"

#include <string.h>

Parser parser_new(Arena *arena, Diags *diags, const Source *source)
{
    Parser parser = {.arena = arena,
                     .diags = diags,
                     .source = source,
                     .text = source->text,
                     .end = source->length};
    parser.at = text_starts(source->text, "\ufeff") ? strlen("\ufeff") : 0;
    return parser;
}

Range parser_range(const Parser *parser, size_t start, size_t end)
{
    if (parser->pinned.source)
        return parser->pinned;
    return (Range){parser->source, (uint32_t)start, (uint32_t)(end > start ? end : start)};
}

static void note_comment(Parser *parser, Token token)
{
    size_t count = parser->comments.count;
    if (count == 0 || parser->comments.items[count - 1].start < token.start)
        VEC_PUSH(parser->arena, &parser->comments, parser_range(parser, token.start, token.end));
}

Token parser_peek(Parser *parser)
{
    if (parser->failed)
        return (Token){TOKEN_END, parser->at, parser->at};
    if (parser->peeked.token.kind && parser->peeked.at == parser->at &&
        parser->peeked.newlines == parser->newlines)
        return parser->peeked.token;

    Token token = lexer_next(parser->text, parser->at, parser->end);
    while (token.kind == TOKEN_COMMENT || (token.kind == TOKEN_NEWLINE && !parser->newlines)) {
        if (token.kind == TOKEN_COMMENT)
            note_comment(parser, token);
        token = lexer_next(parser->text, token.end, parser->end);
    }
    parser->peeked.token = token;
    parser->peeked.at = parser->at;
    parser->peeked.newlines = parser->newlines;
    return token;
}

Token parser_next(Parser *parser)
{
    Token token = parser_peek(parser);
    parser->at = token.end;
    return token;
}

bool parser_accept(Parser *parser, int kind)
{
    if (parser_peek(parser).kind != kind)
        return false;
    parser_next(parser);
    return true;
}

bool parser_accept_word(Parser *parser, const char *word)
{
    Token token = parser_peek(parser);
    return token.end - token.start == strlen(word) &&
           memcmp(parser->text + token.start, word, strlen(word)) == 0 &&
           parser_accept(parser, TOKEN_NAME);
}

const char *parser_token_text(Parser *parser, Token token)
{
    const char *text = parser->text + token.start;
    size_t length = token.end - token.start;
    for (size_t i = 0; i < length; i++) {
        if (text[i] & 0x80)
            return value_string_n(parser->arena, text, length)->text; /* as keys are: in NFC */
    }
    return text_copy_n(parser->arena, text, length);
}

const char *parser_name(Parser *parser, const char *summary, const char *detail)
{
    if (parser_peek(parser).kind == TOKEN_NAME)
        return parser_token_text(parser, parser_next(parser));
    parser_unexpected(parser, summary, detail);
    return "";
}

static void fail(Parser *parser, Token place, const char *rule, const char *summary,
                 const char *detail)
{
    if (parser->failed)
        return;
    diag_error(parser->diags, parser_range(parser, place.start, place.end), rule, summary, "%s",
               detail);
    parser->failed = true;
    parser->failed_at = place.start;
}

Expr *parser_node(Parser *parser, ExprKind kind, size_t start)
{
    if (++parser->nodes > NODE_LIMIT)
        fail(parser, (Token){.start = parser->at, .end = parser->at}, "limit",
             "Too many expressions", "One file may hold a million expressions at most. Split it.");
    Expr *expr = ARENA_NEW(parser->arena, Expr);
    expr->kind = kind;
    expr->range = parser_range(parser, start, parser->at);
    return expr;
}

Expr *parser_literal(Parser *parser, const Value *value, size_t start, size_t end)
{
    Expr *expr = parser_node(parser, EXPR_LITERAL, start);
    expr->range = parser_range(parser, start, end);
    expr->value = value_at(parser->arena, value, expr->range);
    return expr;
}

void parser_fail(Parser *parser, size_t start, size_t end, const char *summary, const char *detail)
{
    fail(parser, (Token){.start = start, .end = end}, "syntax", summary, detail);
}

bool parser_descend(Parser *parser)
{
    if (++parser->depth > NESTING_LIMIT)
        fail(parser, (Token){.start = parser->at, .end = parser->at}, "limit",
             "Nesting is too deep", "Brackets, blocks and templates may nest 256 deep at most.");
    return !parser->failed;
}

static const struct {
    const char *characters;
    const char *summary;
    const char *detail;
} mistyped[] = {
    {"\u201c\u201d\u201e\u2018\u2019\u00ab\u00bb", "Curly quote",
     "This curly quote probably came from a word processor or a web page. Replace it with a "
     "straight double quote (\")."},
    {"'`", "Wrong kind of quote", "Strings go in double quotes (\")."},
    {";", "Unexpected semicolon",
     "Put each argument on a line of its own, and separate the items of a list with commas."},
    {"\u00a0\u202f\u2007\u2009\u200b\u3000\ufeff", "Invisible character",
     "This is not an ordinary space, though it may look like one. Delete it and type a space."},
    {"\u2010\u2011\u2013\u2014\u2212", "Typographic dash", "Replace it with a plain hyphen (-)."},
    {"$", "Unexpected dollar sign",
     "${...} belongs inside a quoted string. Elsewhere, write the expression by itself."},
    {"&|^~", "Unsupported operator", "There are no bitwise operators. For logic, use && and ||."},
    {"/", "Unclosed comment", "This comment has no end. Close it with */."},
    {"\r", "Stray carriage return", "Save the file with LF or CRLF line endings."},
};

void parser_bad_character(Parser *parser, size_t at)
{
    int point = 0;
    size_t size = character_at(parser->text + at, parser->end - at, &point);
    if (size == 0 || point == 0) {
        fail(parser, (Token){.start = at, .end = at + 1}, "encoding", "File is not UTF-8",
             "This byte is not UTF-8 text. Save the file again with the UTF-8 encoding.");
        return;
    }
    const char *character = text_copy_n(parser->arena, parser->text + at, size);
    for (size_t i = 0; i < COUNT_OF(mistyped); i++) {
        if (strstr(mistyped[i].characters, character))
            parser_fail(parser, at, at + size, mistyped[i].summary, mistyped[i].detail);
    }
    parser_fail(parser, at, at + size, "Invalid character",
                text_format(parser->arena,
                            "The character U+%04X has no meaning here. Remove it, or put the text "
                            "in double quotes.",
                            (unsigned)point));
}

void parser_unexpected(Parser *parser, const char *summary, const char *detail)
{
    Token token = parser_peek(parser);
    if (token.kind == TOKEN_INVALID)
        parser_bad_character(parser, token.start);
    parser_fail(parser, token.start, token.kind == TOKEN_NEWLINE ? token.start : token.end, summary,
                detail);
}

void parser_close(Parser *parser, Token opener, int closer, const char *detail)
{
    if (parser->failed || parser_accept(parser, closer))
        return;
    if (parser_peek(parser).kind == TOKEN_END)
        parser_fail(parser, opener.start, opener.end, "Unclosed bracket",
                    text_format(parser->arena, "This %c is never closed. Add the %c that ends it.",
                                opener.kind, closer));
    size_t line = source_line_of(parser->source, parser_range(parser, opener.start, 0).start);
    parser_unexpected(parser, "Missing separator or bracket",
                      text_format(parser->arena, "%s, or close the %c of line %zu with %c.", detail,
                                  opener.kind, line, closer));
}
