/* Files, blocks and arguments in native syntax, and how reading goes on after an error. */
#include <string.h>

#include "lang/syntax/body_builder.h"
#include "lang/syntax/parser.h"

static Body *body(Parser *parser, Token opener);

static void end_of_line(Parser *parser, const char *detail)
{
    if (parser_peek(parser).kind == ',')
        parser_unexpected(parser, "Unexpected comma",
                          "Arguments and blocks are separated by new lines. Remove the comma.");
    if (!parser_accept(parser, TOKEN_NEWLINE) && parser_peek(parser).kind != TOKEN_END)
        parser_unexpected(parser, "Missing new line", detail);
}

static void attribute(Parser *parser, BodyBuilder *builder, Token name, bool own_line)
{
    const Expr *expr = parser_expression(parser);
    Range range = parser_range(parser, name.start, parser->at);
    if (own_line)
        end_of_line(parser, "An argument ends with its line. If this is part of the value, put "
                            "the text in double quotes.");
    if (parser->failed)
        expr = parser_node(parser, EXPR_INVALID, name.start);
    body_add_attribute(parser->arena, parser->diags, builder,
                       (Attribute){.name = parser_token_text(parser, name),
                                   .name_range = parser_range(parser, name.start, name.end),
                                   .expr = expr,
                                   .range = range});
}

static Body *one_line_body(Parser *parser, Token opener)
{
    static const char summary[] = "Invalid one-line block";
    static const char detail[] = "A block on one line holds one argument and no more. Otherwise, "
                                 "start a new line after the opening brace.";
    BodyBuilder builder = {0};
    Token name = parser_peek(parser);
    if (parser_accept(parser, TOKEN_NAME) && parser_accept(parser, '='))
        attribute(parser, &builder, name, false);
    if (builder.attributes.count == 0 || !parser_accept(parser, '}'))
        parser_unexpected(parser, summary, detail);
    builder.damaged = parser->failed;
    return body_finish(parser->arena, &builder, parser_range(parser, opener.start, parser->at));
}

static const char *label(Parser *parser)
{
    Token token = parser_next(parser);
    if (token.kind == TOKEN_NAME)
        return parser_token_text(parser, token);
    const Expr *text = parser_template(parser, token);
    if (text->kind == EXPR_LITERAL)
        return text->value->text;
    parser_fail(parser, token.start, parser->at, "Invalid block label",
                "A label is plain text: it cannot hold ${...} or %{...}.");
    return "";
}

static void block(Parser *parser, BodyBuilder *builder, Token type)
{
    Strings labels = {0};
    VEC(Range) ranges = {0};
    for (Token token = parser_peek(parser); token.kind == TOKEN_NAME || token.kind == '"';
         token = parser_peek(parser)) {
        VEC_PUSH(parser->arena, &labels, label(parser));
        VEC_PUSH(parser->arena, &ranges, parser_range(parser, token.start, parser->at));
    }
    Block result = {.type = parser_token_text(parser, type),
                    .type_range = parser_range(parser, type.start, type.end),
                    .label_count = labels.count,
                    .labels = labels.items,
                    .label_ranges = ranges.items,
                    .header = parser_range(parser, type.start, parser->at)};
    Token opener = parser_peek(parser);
    if (!parser_accept(parser, '{'))
        parser_unexpected(parser, "Invalid argument or block",
                          "Write NAME = VALUE for an argument. A block has no equals sign, and its "
                          "opening brace goes on the same line.");
    if (parser_descend(parser)) {
        int next = parser_peek(parser).kind;
        bool one_line = next != TOKEN_NEWLINE && next != TOKEN_END && next != '}';
        result.body = (one_line ? one_line_body : body)(parser, opener);
        result.range = parser_range(parser, type.start, parser->at);
        VEC_PUSH(parser->arena, &builder->blocks, result);
        end_of_line(parser, "A block ends with its closing brace. Start a new line after it.");
    }
    parser->depth--;
}

static void item(Parser *parser, BodyBuilder *builder)
{
    Token first = parser_peek(parser);
    if (first.kind == '"')
        parser_unexpected(
            parser, "Quoted argument name",
            "An argument's name takes no quotes. To set a map, write NAME = { ... }.");
    else if (first.kind == '}')
        parser_unexpected(parser, "Unexpected closing brace", "No block is open here. Remove it.");
    else if (!parser_accept(parser, TOKEN_NAME))
        parser_unexpected(parser, "Invalid argument or block",
                          "A line here starts with the name of an argument or a block. To carry an "
                          "expression on from the line above, put it in parentheses.");
    else if (parser_accept(parser, '='))
        attribute(parser, builder, first, true);
    else
        block(parser, builder, first);
}

static size_t line_start(const Parser *parser, size_t at)
{
    return source_line(parser->source, source_line_of(parser->source, at)).start;
}

/* The start of the line after the one that holds `at`, or after the heredoc which that opens. */
static size_t next_line(const Parser *parser, size_t at)
{
    Parser quiet = *parser;
    quiet.diags = &(Diags){.arena = parser->arena};
    quiet.failed = false;
    quiet.comments = (Parser){0}.comments;
    for (quiet.at = at; quiet.at < quiet.end && quiet.text[quiet.at] != '\n'; quiet.at++) {
        if (!text_starts(quiet.text + quiet.at, "<<"))
            continue;
        Token token = lexer_next(quiet.text, quiet.at, quiet.end);
        if (token.kind == TOKEN_HEREDOC) {
            parser_template(&quiet, parser_next(&quiet));
            at = quiet.at;
            break;
        }
    }
    const char *newline = memchr(parser->text + at, '\n', parser->end - at);
    return newline ? (size_t)(newline - parser->text) + 1 : parser->end;
}

/* Whether the line begins another item of the body whose last one had `indent`, or ends the body.
 */
static bool resumes(const Parser *parser, size_t line, size_t indent, bool in_block)
{
    Token first = lexer_next(parser->text, line, parser->end);
    if (first.kind == '}')
        return in_block && (first.start - line < indent || first.start == line);
    if (first.kind != TOKEN_NAME || first.start - line > indent)
        return false;
    int second = lexer_next(parser->text, first.end, parser->end).kind;
    return second == '=' || second == '{' || second == '"' || second == TOKEN_NAME;
}

/*
 * Skips the rest of a broken item. Brackets cannot be trusted in one, so this goes by indentation.
 * At the end of the text the parser stays failed, since a missing brace may just have been skipped.
 */
static void recover(Parser *parser, size_t item_start, bool in_block)
{
    if (parser->diags->error_count >= ERROR_LIMIT || parser->nodes > NODE_LIMIT ||
        parser->failed_at < item_start)
        return;
    size_t indent = item_start - line_start(parser, item_start);
    size_t line = next_line(parser, item_start);
    size_t earliest =
        line_start(parser, parser->failed_at > parser->at ? parser->failed_at : parser->at);
    while (line < parser->end && (line < earliest || !resumes(parser, line, indent, in_block)))
        line = next_line(parser, line);
    parser->at = line;
    parser->failed = line == parser->end;
}

/* `opener` is the block's brace, or TOKEN_END for a whole file. */
static Body *body(Parser *parser, Token opener)
{
    BodyBuilder builder = {0};
    bool in_block = opener.kind == '{';
    size_t errors = parser->diags->error_count;
    while (!in_block || !parser_accept(parser, '}')) {
        Token first = parser_peek(parser);
        if (first.kind == TOKEN_END) {
            builder.damaged |= in_block;
            if (in_block && parser->diags->error_count == errors)
                parser_fail(parser, opener.start, opener.end, "Unclosed block",
                            "This block has no closing brace. The missing one may also be that of "
                            "something inside it.");
            parser->failed |= in_block;
            break;
        }
        if (!parser_accept(parser, TOKEN_NEWLINE))
            item(parser, &builder);
        if (parser->failed) {
            builder.damaged = true;
            recover(parser, first.start, in_block);
        }
    }
    return body_finish(parser->arena, &builder, parser_range(parser, opener.start, parser->at));
}

const Body *parse_file(Arena *arena, Diags *diags, const Source *source)
{
    Diags own = {.arena = arena};
    Parser parser = parser_new(arena, &own, source);
    parser.newlines = true;
    Body *file = body(&parser, (Token){.kind = TOKEN_END});
    file->range = parser_range(&parser, 0, source->length);
    file->comments = parser.comments.items;
    file->comment_count = parser.comments.count;
    diags_append(diags, &own);
    return file;
}
