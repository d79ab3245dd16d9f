/* Nests a template's parts: `%{ if }` becomes a conditional and `%{ for }` a loop. */
#include "lang/syntax/template_parts.h"

typedef struct Nesting {
    Parser *parser;
    TemplateParts parts;
    size_t next;
} Nesting;

static Expr *sequence(Nesting *nesting, size_t start);

static const TemplatePart *accept_part(Nesting *nesting, PartKind kind)
{
    if (nesting->next == nesting->parts.count || nesting->parts.items[nesting->next].kind != kind)
        return NULL;
    return &nesting->parts.items[nesting->next++];
}

/* Joins the lines of text that stand together. */
static Expr *text(Nesting *nesting, const TemplatePart *first)
{
    Parser *parser = nesting->parser;
    Buf joined = {.arena = parser->arena};
    size_t end = first->end;
    const TemplatePart *part = accept_part(nesting, PART_TEXT);
    if (part)
        buf_add_n(&joined, first->text, first->length);
    for (; part; part = accept_part(nesting, PART_TEXT)) {
        buf_add_n(&joined, part->text, part->length);
        end = part->end;
    }
    const Value *value = end == first->end
                             ? value_string_n(parser->arena, first->text, first->length)
                             : value_string_n(parser->arena, buf_text(&joined), joined.length);
    return parser_literal(parser, value, first->start, end);
}

/* Blames what stands where the end of the directive should. */
static void unclosed(const Nesting *nesting, const TemplatePart *opener)
{
    Parser *parser = nesting->parser;
    const TemplatePart *found =
        nesting->next < nesting->parts.count ? &nesting->parts.items[nesting->next] : NULL;
    const char *word = opener->kind == PART_IF ? "if" : "for";
    size_t line = source_line_of(parser->source, parser_range(parser, opener->start, 0).start);
    parser_fail(parser, found ? found->start : parser->at, found ? found->end : parser->at,
                "Unclosed template directive",
                text_format(parser->arena, "End the %s of line %zu with %%{ end%s } before this.",
                            word, line, word));
}

static const Expr *directive(Nesting *nesting, const TemplatePart *opener)
{
    Parser *parser = nesting->parser;
    bool is_if = opener->kind == PART_IF;
    Expr *expr = parser_node(parser, is_if ? EXPR_CONDITIONAL : EXPR_TEMPLATE_FOR, opener->start);
    parser_descend(parser);
    if (is_if) {
        expr->operand = opener->expr;
        expr->left = sequence(nesting, opener->end);
        const TemplatePart *otherwise = accept_part(nesting, PART_ELSE);
        expr->right = otherwise ? sequence(nesting, otherwise->end)
                                : parser_literal(parser, value_string(parser->arena, ""),
                                                 opener->start, opener->end);
    } else {
        opener->loop->value = sequence(nesting, opener->end);
        expr->loop = opener->loop;
    }
    parser->depth--;
    const TemplatePart *closer = accept_part(nesting, is_if ? PART_ENDIF : PART_ENDFOR);
    if (closer)
        expr->range = parser_range(parser, opener->start, closer->end);
    else
        unclosed(nesting, opener);
    return expr;
}

/* Everything up to the next else, endif or endfor. */
static Expr *sequence(Nesting *nesting, size_t start)
{
    Parser *parser = nesting->parser;
    VEC(const Expr *) items = {0};
    size_t end = start;
    while (!parser->failed && nesting->next < nesting->parts.count &&
           nesting->parts.items[nesting->next].kind < PART_ELSE) {
        const TemplatePart *part = &nesting->parts.items[nesting->next++];
        if (part->kind == PART_TEXT)
            VEC_PUSH(parser->arena, &items, text(nesting, part));
        else if (part->kind == PART_INTERPOLATION)
            VEC_PUSH(parser->arena, &items, part->expr);
        else
            VEC_PUSH(parser->arena, &items, directive(nesting, part));
        end = nesting->parts.items[nesting->next - 1].end;
    }
    Expr *expr = parser_node(parser, EXPR_TEMPLATE, start);
    expr->range = parser_range(parser, start, end);
    expr->items = items.items;
    expr->count = items.count;
    return expr;
}

/* Most strings are a few plain characters, which need no list of parts. NULL for any other. */
static Expr *plain_string(Parser *parser, Token opener)
{
    size_t start = parser->at;
    size_t end = start + template_plain_length(parser);
    if (opener.kind != '"' || parser->failed || end == parser->end || parser->text[end] != '"')
        return NULL;
    parser->at = end + 1;
    Range range = parser_range(parser, opener.start, parser->at);
    return parser_literal(parser,
                          value_string_at(parser->arena, parser->text + start, end - start, range),
                          opener.start, parser->at);
}

Expr *parser_template(Parser *parser, Token opener)
{
    Expr *plain = plain_string(parser, opener);
    if (plain)
        return plain;
    Nesting nesting = {parser, template_read_parts(parser, opener), 0};
    const TemplatePart *parts = nesting.parts.items;
    Expr *expr = sequence(&nesting, opener.start);
    if (nesting.next < nesting.parts.count)
        parser_fail(parser, parts[nesting.next].start, parts[nesting.next].end,
                    "Unexpected template directive", "No if or for is open for this to belong to.");
    if (parser->failed)
        return parser_node(parser, EXPR_INVALID, opener.start);

    if (expr->count == 0)
        return parser_literal(parser, value_string(parser->arena, ""), opener.start, parser->at);
    if (expr->count == 1 && parts[0].kind == PART_TEXT)
        return parser_literal(parser, expr->items[0]->value, opener.start, parser->at);
    if (nesting.parts.count == 1) {
        expr = parser_node(parser, EXPR_INTERPOLATION, opener.start);
        expr->operand = parts[0].expr;
    }
    expr->range = parser_range(parser, opener.start, parser->at);
    return expr;
}

const Expr *parse_template(Arena *arena, Diags *diags, const Source *source)
{
    Parser parser = parser_new(arena, diags, source);
    return parser_template(&parser, (Token){TOKEN_END, parser.at, parser.at});
}
