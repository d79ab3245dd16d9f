/* Expressions in native syntax. Each function is a rule of the grammar. */
#include <string.h>

#include "lang/syntax/parser.h"

enum { OPERATOR_CHAIN_LIMIT = 1000 };

typedef VEC(const Expr *) Exprs;

static const struct {
    int token;
    Operator op;
    int precedence;
} binary_operators[] = {
    {TOKEN_OR, OP_OR, 1},       {TOKEN_AND, OP_AND, 2},
    {TOKEN_EQUAL, OP_EQUAL, 3}, {TOKEN_NOT_EQUAL, OP_NOT_EQUAL, 3},
    {'<', OP_LESS, 4},          {TOKEN_LESS_EQUAL, OP_LESS_EQUAL, 4},
    {'>', OP_GREATER, 4},       {TOKEN_GREATER_EQUAL, OP_GREATER_EQUAL, 4},
    {'+', OP_ADD, 5},           {'-', OP_SUBTRACT, 5},
    {'*', OP_MULTIPLY, 6},      {'/', OP_DIVIDE, 6},
    {'%', OP_MODULO, 6},
};

ExprLoop *parser_loop_header(Parser *parser)
{
    static const char summary[] = "Invalid for";
    static const char detail[] = "Write `for ITEM in LIST` or `for KEY, VALUE in MAP`.";
    ExprLoop *loop = ARENA_NEW(parser->arena, ExprLoop);
    loop->value_name = parser_name(parser, summary, detail);
    if (parser_accept(parser, ',')) {
        loop->key_name = loop->value_name;
        loop->value_name = parser_name(parser, summary, detail);
    }
    if (!parser_accept_word(parser, "in"))
        parser_unexpected(parser, summary, detail);
    loop->collection = parser_expression(parser);
    return loop;
}

static Expr *for_expression(Parser *parser, Token opener)
{
    bool object = opener.kind == '{';
    ExprLoop *loop = parser_loop_header(parser);
    if (!parser_accept(parser, ':'))
        parser_unexpected(parser, "Invalid for", "A colon must follow the collection.");
    loop->value = parser_expression(parser);
    if (object) {
        if (!parser_accept(parser, TOKEN_ARROW))
            parser_unexpected(parser, "Invalid for",
                              "A for in braces makes an object: write KEY => VALUE.");
        loop->key = loop->value;
        loop->value = parser_expression(parser);
        loop->groups = parser_accept(parser, TOKEN_ELLIPSIS);
    } else if (parser_peek(parser).kind == TOKEN_ARROW) {
        parser_unexpected(parser, "Invalid for",
                          "A for in square brackets makes a list. For an object, use braces.");
    }
    if (parser_accept_word(parser, "if"))
        loop->condition = parser_expression(parser);
    parser_close(parser, opener, object ? '}' : ']', "Remove what follows the end of the for");
    Expr *expr = parser_node(parser, EXPR_FOR, opener.start);
    expr->loop = loop;
    return expr;
}

/* Expressions between commas, up to but without `closer`. */
static Exprs item_list(Parser *parser, int closer)
{
    Exprs items = {0};
    while (parser_peek(parser).kind != closer && parser_peek(parser).kind != TOKEN_END) {
        VEC_PUSH(parser->arena, &items, parser_expression(parser));
        if (!parser_accept(parser, ','))
            break;
    }
    return items;
}

static Expr *tuple(Parser *parser, Token opener)
{
    Exprs items = item_list(parser, ']');
    parser_close(parser, opener, ']', "Put a comma before the next item");
    Expr *expr = parser_node(parser, EXPR_TUPLE, opener.start);
    expr->items = items.items;
    expr->count = items.count;
    return expr;
}

static ExprPair pair(Parser *parser)
{
    Token first = parser_peek(parser);
    ExprPair result = {.key = parser_expression(parser)};
    if (first.kind == TOKEN_NAME && parser->at == first.end) {
        const Value *word = value_string(parser->arena, parser_token_text(parser, first));
        Expr *key = parser_literal(parser, word, first.start, first.end);
        key->name = word->text;
        result.key = key;
    }
    result.name = result.key->kind == EXPR_LITERAL ? result.key->value->text : NULL;
    if (!parser_accept(parser, '=') && !parser_accept(parser, ':'))
        parser_unexpected(parser, "Missing equals sign",
                          "Write KEY = VALUE, with quotes around a key that has spaces. If this is "
                          "meant as a block, an object above may lack its closing brace.");
    result.value = parser_expression(parser);
    result.range = parser_range(parser, first.start, parser->at);
    return result;
}

static Expr *object(Parser *parser, Token opener)
{
    VEC(ExprPair) pairs = {0};
    parser->newlines = true;
    for (;;) {
        if (parser_accept(parser, TOKEN_NEWLINE))
            continue;
        if (parser_peek(parser).kind == '}' || parser_peek(parser).kind == TOKEN_END)
            break;
        VEC_PUSH(parser->arena, &pairs, pair(parser));
        if (!parser_accept(parser, ',') && !parser_accept(parser, TOKEN_NEWLINE))
            break;
    }
    parser_close(parser, opener, '}', "Put a comma or a new line before the next attribute");
    Expr *expr = parser_node(parser, EXPR_OBJECT, opener.start);
    expr->pairs = pairs.items;
    expr->count = pairs.count;
    return expr;
}

static Expr *parentheses(Parser *parser, Token opener)
{
    const Expr *inner = parser_expression(parser);
    parser_close(parser, opener, ')', "Put an operator here");
    Expr *expr = parser_node(parser, EXPR_PARENS, opener.start);
    expr->operand = inner;
    return expr;
}

static Expr *bracketed(Parser *parser, Token opener)
{
    bool newlines = parser->newlines;
    parser->newlines = false;
    Expr *expr = NULL;
    if (opener.kind == '(')
        expr = parentheses(parser, opener);
    else if (parser_accept_word(parser, "for"))
        expr = for_expression(parser, opener);
    else
        expr = (opener.kind == '[' ? tuple : object)(parser, opener);
    parser->newlines = newlines;
    return expr;
}

static Expr *call(Parser *parser, Token first)
{
    static const char summary[] = "Invalid function call";
    static const char detail[] =
        "A name with :: in it is a function's: write NAMESPACE::NAME(...).";
    Buf name = {.arena = parser->arena};
    buf_add(&name, parser_token_text(parser, first));
    while (parser_accept(parser, TOKEN_SCOPE))
        buf_printf(&name, "::%s", parser_name(parser, summary, detail));
    Range name_range = parser_range(parser, first.start, parser->at);
    Token opener = parser_peek(parser);
    if (!parser_accept(parser, '('))
        parser_unexpected(parser, summary, detail);

    bool newlines = parser->newlines;
    parser->newlines = false;
    Exprs arguments = item_list(parser, ')');
    bool expands = parser_accept(parser, TOKEN_ELLIPSIS);
    parser_close(parser, opener, ')',
                 expands ? "Make the argument with ... the last"
                         : "Put a comma before the next argument");
    parser->newlines = newlines;

    Expr *expr = parser_node(parser, EXPR_CALL, first.start);
    expr->name = buf_text(&name);
    expr->name_range = name_range;
    expr->items = arguments.items;
    expr->count = arguments.count;
    expr->expands = expands;
    return expr;
}

static Expr *word(Parser *parser, Token token)
{
    if (parser_peek(parser).kind == '(' || parser_peek(parser).kind == TOKEN_SCOPE)
        return call(parser, token);
    Arena *arena = parser->arena;
    const char *name = parser_token_text(parser, token);
    if (strcmp(name, "null") == 0)
        return parser_literal(parser, value_null(arena, &type_any), token.start, token.end);
    if (strcmp(name, "true") == 0 || strcmp(name, "false") == 0)
        return parser_literal(parser, value_bool(arena, name[0] == 't'), token.start, token.end);
    Expr *expr = parser_node(parser, EXPR_REFERENCE, token.start);
    expr->name = name;
    expr->name_range = expr->range;
    return expr;
}

Expr *parser_number(Parser *parser, Token token)
{
    Number number = number_from_int(0);
    if (!number_parse(parser->arena, parser->text + token.start, token.end - token.start, &number))
        parser_fail(parser, token.start, token.end, "Invalid number",
                    "This is not a number, or is outside 1e-4932 to 1e4932 in size. A version or "
                    "an address goes in double quotes.");
    return parser_literal(parser, value_number(parser->arena, number), token.start, token.end);
}

static Expr *missing_value(Parser *parser, Token token)
{
    if (token.kind == '<' && text_starts(parser->text + token.start, "<<"))
        parser_unexpected(parser, "Invalid heredoc",
                          "Write <<WORD or <<-WORD, with no quotes and nothing more on the line, "
                          "not even a space.");
    parser_unexpected(parser, "Missing value",
                      token.kind == TOKEN_NEWLINE
                          ? "The line ends where a value should be. To carry an expression on to "
                            "the next line, put it in parentheses."
                          : "A value should be here, such as a string, a list or a reference.");
    return parser_node(parser, EXPR_INVALID, parser->at);
}

static Expr *term(Parser *parser)
{
    Token token = parser_peek(parser);
    switch (token.kind) {
    case TOKEN_NUMBER:
        return parser_number(parser, parser_next(parser));
    case TOKEN_NAME:
        return word(parser, parser_next(parser));
    case TOKEN_HEREDOC:
    case '"':
        return parser_template(parser, parser_next(parser));
    case '(':
    case '[':
    case '{':
        return bracketed(parser, parser_next(parser));
    default:
        return missing_value(parser, token);
    }
}

static const Expr *unary(Parser *parser)
{
    Token token = parser_peek(parser);
    if (!parser_accept(parser, '-') && !parser_accept(parser, '!'))
        return parser_traversal(parser, term(parser), token.start);
    parser_descend(parser);
    const Expr *operand = unary(parser);
    parser->depth--;
    Expr *expr = parser_node(parser, EXPR_UNARY, token.start);
    expr->op = token.kind == '-' ? OP_NEGATE : OP_NOT;
    expr->operand = operand;
    return expr;
}

/* Operators that bind at least as tightly as `precedence`, grouped from the left. */
static const Expr *binary(Parser *parser, int precedence)
{
    unsigned beside = parser->height;
    parser->height = 0;
    size_t start = parser_peek(parser).start;
    const Expr *left = unary(parser);
    for (size_t i = 0; i < COUNT_OF(binary_operators);) {
        if (binary_operators[i].precedence < precedence ||
            !parser_accept(parser, binary_operators[i].token)) {
            i++;
            continue;
        }
        const Expr *right = binary(parser, binary_operators[i].precedence + 1);
        Expr *expr = parser_node(parser, EXPR_BINARY, start);
        expr->op = binary_operators[i].op;
        expr->left = left;
        expr->right = right;
        left = expr;
        if (++parser->height > OPERATOR_CHAIN_LIMIT)
            parser_fail(parser, start, parser->at, "Too many operators",
                        "One expression may chain 1000 operators at most. Use a list instead.");
        i = 0;
    }
    parser->height = parser->height > beside ? parser->height : beside;
    return left;
}

static const Expr *conditional(Parser *parser)
{
    size_t start = parser_peek(parser).start;
    const Expr *condition = binary(parser, 1);
    if (!parser_accept(parser, '?'))
        return condition;
    const Expr *when_true = parser_expression(parser);
    if (!parser_accept(parser, ':'))
        parser_unexpected(parser, "Missing second result",
                          "Write CONDITION ? A : B, in parentheses if it takes several lines.");
    const Expr *when_false = parser_expression(parser);
    Expr *expr = parser_node(parser, EXPR_CONDITIONAL, start);
    expr->operand = condition;
    expr->left = when_true;
    expr->right = when_false;
    return expr;
}

const Expr *parser_expression(Parser *parser)
{
    size_t start = parser_peek(parser).start;
    const Expr *expr = parser_descend(parser) ? conditional(parser) : NULL;
    parser->depth--;
    return expr && !parser->failed ? expr : parser_node(parser, EXPR_INVALID, start);
}

const Expr *parser_lone_expression(Parser *parser)
{
    size_t start = parser->at;
    const Expr *expr = parser_expression(parser);
    if (parser_peek(parser).kind != TOKEN_END)
        parser_unexpected(parser, "Extra text after the expression",
                          "Only one expression belongs here. Text goes in double quotes.");
    return parser->failed ? parser_node(parser, EXPR_INVALID, start) : expr;
}

const Expr *parse_expression(Arena *arena, Diags *diags, const Source *source)
{
    Parser parser = parser_new(arena, diags, source);
    return parser_lone_expression(&parser);
}
