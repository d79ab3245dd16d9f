/*
 * JSON to expressions. Jansson will not do here: it keeps no positions, rounds long numbers and
 * drops the repeated keys that Terraform reads as several blocks.
 */
#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "lang/syntax/parser.h"

static Expr *json_value(Parser *parser);

/* Skips white space and returns the next byte, or TOKEN_END. */
static int look(Parser *parser)
{
    while (parser->at < parser->end && parser->text[parser->at] &&
           strchr(" \t\r\n", parser->text[parser->at]))
        parser->at++;
    if (parser->failed || parser->at == parser->end)
        return TOKEN_END;
    return (unsigned char)parser->text[parser->at];
}

static bool take(Parser *parser, int byte)
{
    bool found = look(parser) == byte;
    parser->at += found;
    return found;
}

static void invalid(Parser *parser, const char *detail)
{
    int next = look(parser);
    int point = 0;
    if (next != TOKEN_END &&
        (!character_at(parser->text + parser->at, parser->end - parser->at, &point) || !point))
        parser_bad_character(parser, parser->at);
    if (next == TOKEN_END)
        detail = "The text ends too early. A value or a closing bracket is missing.";
    else if (next == '#' || next == '/')
        detail = "JSON has no comments. Remove this one.";
    else if (point == 0xfeff)
        detail = "JSON may not have a byte order mark. Save the file as UTF-8 without a BOM.";
    parser_fail(parser, parser->at, parser->at + (next != TOKEN_END), "Invalid JSON", detail);
}

/* Go reads half a surrogate pair as the replacement character, where Jansson would refuse it. */
static void mend_surrogates(char *text, size_t length)
{
    for (size_t at = 0; at + 5 < length; at++) {
        if (text[at] != '\\' || text[++at] != 'u' || (text[at + 1] | 0x20) != 'd' ||
            !text[at + 2] || !strchr("89abcdefABCDEF", text[at + 2]))
            continue;
        const char *second = text + at + 5;
        if (strchr("89abAB", text[at + 2]) && at + 10 < length && text_starts(second, "\\u") &&
            (second[2] | 0x20) == 'd' && second[3] && strchr("cdefCDEF", second[3]))
            at += 10;
        else
            for (size_t i = 1; i <= 4; i++)
                text[at + i] = i < 4 ? 'f' : 'd';
    }
}

static const Value *unescape(Parser *parser, size_t start)
{
    size_t length = parser->at - start;
    if (!memchr(parser->text + start, '\\', length))
        return value_string_n(parser->arena, parser->text + start + 1, length - 2);
    char *quoted = text_copy_n(parser->arena, parser->text + start, length);
    mend_surrogates(quoted, length);
    json_t *json = json_loadb(quoted, length, JSON_DECODE_ANY | JSON_ALLOW_NUL, NULL);
    if (!json)
        parser_fail(parser, start, parser->at, "Invalid JSON",
                    "This string has an escape that JSON lacks. For a backslash, write \\\\.");
    const Value *value =
        value_string_n(parser->arena, json_string_value(json), json_string_length(json));
    json_decref(json);
    return value;
}

/* A parser for what is between a string's quotes. */
static Parser inside(Arena *arena, Diags *diags, const Expr *string)
{
    Range range = string->range;
    const Value *value = string->value;
    Parser parser = parser_new(arena, diags, range.source);
    parser.at = range.start + 1;
    parser.end = range.end - 1;
    if (parser.end - parser.at != value->length ||
        memcmp(parser.text + parser.at, value->text, value->length) != 0) {
        parser.text = value->text;
        parser.at = 0;
        parser.end = value->length;
        parser.pinned = range;
    }
    return parser;
}

static const Expr *template_in(Parser *inner)
{
    const Expr *template = parser_template(inner, (Token){TOKEN_END, inner->at, inner->at});
    return inner->failed ? NULL : template;
}

void parse_json_string_errors(Arena *arena, Diags *diags, const Expr *string)
{
    Parser inner = inside(arena, diags, string);
    template_in(&inner);
    if (!inner.failed)
        parser_fail(&inner, inner.at, inner.at, "Nesting is too deep",
                    "Brackets and templates may nest 256 deep at most.");
}

static Expr *json_string_node(Parser *parser)
{
    size_t start = parser->at++;
    while (!parser->failed && parser->text[parser->at] != '"') {
        parser->at += parser->text[parser->at] == '\\' && parser->at + 1 < parser->end;
        int point = 0;
        size_t size = character_at(parser->text + parser->at, parser->end - parser->at, &point);
        if (size == 0)
            parser_bad_character(parser, parser->at);
        else if (point < ' ')
            parser_fail(parser, start, parser->at, "Invalid JSON",
                        "This string is not closed, or holds a raw tab or line break. Write those "
                        "as \\t and \\n.");
        else
            parser->at += size;
    }
    if (parser->failed)
        return parser_node(parser, EXPR_INVALID, start);
    parser->at++;
    Expr *literal = parser_literal(parser, unescape(parser, start), start, parser->at);
    Expr *expr = parser_node(parser, EXPR_JSON_STRING, start);
    expr->value = literal->value;
    expr->operand = literal;
    if (memchr(expr->value->text, '{', expr->value->length)) {
        /* Whether it is a template depends on where it is used, so errors wait until then. */
        Diags held = {.arena = parser->arena};
        Parser inner = inside(parser->arena, &held, expr);
        inner.depth = parser->depth;
        expr->operand = template_in(&inner);
    }
    return expr;
}

/* Reads the comma before another item, or the closing bracket. */
static bool continues(Parser *parser, size_t opener, int closer)
{
    if (look(parser) == TOKEN_END)
        parser_fail(parser, opener, opener + 1, "Invalid JSON", "This bracket is never closed.");
    if (take(parser, closer))
        return false;
    size_t comma = parser->at;
    if (!take(parser, ','))
        invalid(parser, "A comma or a closing bracket should be here.");
    else if (look(parser) == closer)
        parser_fail(parser, comma, comma + 1, "Invalid JSON",
                    "JSON allows no comma after the last item. Remove it.");
    return !parser->failed;
}

static void json_items(Parser *parser, Expr *expr)
{
    size_t opener = parser->at - 1;
    VEC(const Expr *) items = {0};
    for (bool more = !take(parser, ']'); more; more = continues(parser, opener, ']'))
        VEC_PUSH(parser->arena, &items, json_value(parser));
    expr->items = items.items;
    expr->count = items.count;
}

static void json_pairs(Parser *parser, Expr *expr)
{
    size_t opener = parser->at - 1;
    VEC(ExprPair) pairs = {0};
    for (bool more = !take(parser, '}'); more; more = continues(parser, opener, '}')) {
        if (look(parser) != '"')
            invalid(parser, "A key in double quotes should be here.");
        ExprPair pair = {.key = json_value(parser)};
        if (!take(parser, ':'))
            invalid(parser, "A colon should follow the key.");
        pair.value = json_value(parser);
        if (parser->failed)
            break;
        const Expr *plain = pair.key->operand;
        pair.name = plain && plain->kind == EXPR_LITERAL ? plain->value->text : NULL;
        pair.range = range_join(pair.key->range, pair.value->range);
        VEC_PUSH(parser->arena, &pairs, pair);
    }
    expr->pairs = pairs.items;
    expr->count = pairs.count;
}

static size_t digits(const char *text)
{
    return strspn(text, "0123456789");
}

/* The length of the number that `text` starts with, or 0. */
static size_t json_number_length(const char *text)
{
    size_t at = text[0] == '-';
    if (!digits(text + at))
        return 0;
    at += text[at] == '0' ? 1 : digits(text + at);
    if (text[at] == '.' && digits(text + at + 1))
        at += 1 + digits(text + at + 1);
    if (text[at] == 'e' || text[at] == 'E') {
        size_t exponent = at + (text[at + 1] == '+' || text[at + 1] == '-' ? 2 : 1);
        at = digits(text + exponent) ? exponent + digits(text + exponent) : at;
    }
    return at;
}

static Expr *json_scalar(Parser *parser)
{
    size_t start = parser->at;
    const char *text = parser->text + start;
    const Value *value = NULL;
    if (text_starts(text, "null") || text_starts(text, "true") || text_starts(text, "false")) {
        parser->at += text[0] == 'f' ? strlen("false") : strlen("true");
        value = text[0] == 'n' ? value_null(parser->arena, &type_any)
                               : value_bool(parser->arena, text[0] == 't');
        return parser_literal(parser, value, start, parser->at);
    }
    if (!json_number_length(text)) {
        invalid(parser, "A value should be here. Text goes in straight double quotes.");
        return parser_node(parser, EXPR_INVALID, start);
    }
    parser->at += json_number_length(text);
    return parser_number(parser, (Token){TOKEN_NUMBER, start, parser->at});
}

static Expr *json_value(Parser *parser)
{
    int next = look(parser);
    size_t start = parser->at;
    if (next == '"')
        return json_string_node(parser);
    if (next != '[' && next != '{')
        return json_scalar(parser);
    parser->at++;
    Expr *expr = parser_node(parser, next == '[' ? EXPR_TUPLE : EXPR_OBJECT, start);
    if (parser_descend(parser))
        (next == '[' ? json_items : json_pairs)(parser, expr);
    parser->depth--;
    expr->range = parser_range(parser, start, parser->at);
    return expr;
}

const Expr *parse_json_expression(Arena *arena, Diags *diags, const Source *source)
{
    Parser parser = parser_new(arena, diags, source);
    parser.at = 0; /* Terraform refuses a byte order mark in JSON */
    const Expr *expr = json_value(&parser);
    if (look(&parser) != TOKEN_END)
        invalid(&parser, "Nothing may follow the end of the JSON value.");
    return parser.failed ? parser_node(&parser, EXPR_INVALID, 0) : expr;
}

const Expr *parse_embedded(Arena *arena, Diags *diags, const Expr *expr)
{
    if (expr->kind != EXPR_JSON_STRING)
        return expr;
    Parser inner = inside(arena, diags, expr);
    return parser_lone_expression(&inner);
}
