/* What may follow a term: `.name`, `[key]`, `.0` and the two splats. */
#include <string.h>

#include "lang/syntax/parser.h"

typedef VEC(TraversalStep) TraversalSteps;

/* The span of a `[*]`, which runs to the end, until that is known. */
#define TO_THE_END SIZE_MAX

static TraversalStep index_step(const Expr *index)
{
    return (TraversalStep){.kind = TRAVERSE_INDEX,
                           .index = index,
                           .key = index->kind == EXPR_LITERAL ? index->value : NULL};
}

static TraversalStep after_dot(Parser *parser)
{
    Token token = parser_peek(parser);
    if (parser_accept(parser, '*'))
        return (TraversalStep){.kind = TRAVERSE_SPLAT};
    if (!parser_accept(parser, TOKEN_NUMBER))
        return (TraversalStep){.kind = TRAVERSE_ATTRIBUTE,
                               .name = parser_name(parser, "Invalid attribute name",
                                                   "A name must follow the dot. For any other "
                                                   "key, write [\"KEY\"].")};
    if (memchr(parser->text + token.start, '.', token.end - token.start))
        parser_fail(parser, token.start, token.end, "Invalid index",
                    "Two indexes cannot follow each other after dots. Write them as [0][1].");
    return index_step(parser_number(parser, token));
}

static TraversalStep in_brackets(Parser *parser, Token opener)
{
    bool newlines = parser->newlines;
    TraversalStep step = {.kind = TRAVERSE_SPLAT, .span = TO_THE_END};
    if (!parser_accept(parser, '*')) {
        parser->newlines = false;
        step = index_step(parser_expression(parser));
    }
    parser_close(parser, opener, ']', "Give one index only");
    parser->newlines = newlines;
    return step;
}

static TraversalSteps read_steps(Parser *parser)
{
    TraversalSteps steps = {0};
    unsigned depth = parser->depth;
    size_t dotted_splat = SIZE_MAX; /* the `.*` that covers further steps after dots */
    for (Token token = parser_peek(parser); token.kind == '.' || token.kind == '[';
         token = parser_peek(parser)) {
        parser_next(parser);
        TraversalStep step = token.kind == '.' ? after_dot(parser) : in_brackets(parser, token);
        step.range = parser_range(parser, token.start, parser->at);
        if (step.kind == TRAVERSE_SPLAT)
            parser_descend(parser);

        if (token.kind == '[')
            dotted_splat = SIZE_MAX;
        else if (dotted_splat >= steps.count)
            dotted_splat = step.kind == TRAVERSE_SPLAT ? steps.count : SIZE_MAX;
        else if (step.kind == TRAVERSE_SPLAT)
            parser_fail(parser, token.start, parser->at, "Nested splat",
                        "One .* cannot follow another. Write each as [*].");
        else
            steps.items[dotted_splat].span++;
        VEC_PUSH(parser->arena, &steps, step);
    }
    parser->depth = depth;
    return steps;
}

const Expr *parser_traversal(Parser *parser, Expr *operand, size_t start)
{
    TraversalSteps steps = read_steps(parser);
    if (steps.count == 0)
        return operand;
    for (size_t i = 0; i < steps.count; i++) {
        if (steps.items[i].span == TO_THE_END)
            steps.items[i].span = steps.count - i - 1;
    }
    Expr *expr = operand;
    if (operand->kind != EXPR_REFERENCE) {
        expr = parser_node(parser, EXPR_TRAVERSAL, start);
        expr->operand = operand;
    }
    expr->range = parser_range(parser, start, parser->at);
    expr->steps = steps.items;
    expr->count = steps.count;
    return expr;
}
