/* Both syntaxes: the ranges in the tree, the messages, and reading on after an error. */
#include "tests/unit/unit.h"

#include <string.h>

#include "lang/constraint.h"
#include "lang/print.h"
#include "lang/syntax/parse.h"
#include "tests/unit/support/language.h"

typedef struct Mistake {
    const char *text;
    const char *message; /* part of "LINE: SUMMARY: DETAIL" */
} Mistake;

static const BlockShape shapes[] = {
    {"variable", 1, (const BlockShape[]){{"validation", 0, NULL}, {0}}},
    {"resource", 2, NULL},
    {"locals", 0, NULL},
    {0},
};

static const Body *parse(Arena *arena, Diags *diags, const char *text, bool json)
{
    *diags = (Diags){.arena = arena};
    const Source *source = language_source(arena, text);
    return json ? parse_json_file(arena, diags, source, shapes) : parse_file(arena, diags, source);
}

static void assert_mistakes(Arena *arena, const Mistake *mistakes, bool json)
{
    for (; mistakes->text; mistakes++) {
        Diags diags;
        parse(arena, &diags, mistakes->text, json);
        assert_contains(language_first_error(arena, &diags), mistakes->message);
        if (diags.list.count != 1)
            fail_msg("%zu messages for %s", diags.list.count, mistakes->text);
    }
}

static void each_slip_gets_one_message_that_names_it(void **state)
{
    static const Mistake mistakes[] = {
        {"a = 1\nb = \u201cx\u201d\n", "2: Curly quote"},
        {"a = 'x'\n", "1: Wrong kind of quote"},
        {"a =\u00a01\n", "1: Invisible character"},
        {"a = 1;\n", "1: Unexpected semicolon"},
        {"a = ${b}\n", "1: Unexpected dollar sign"},
        {"a = b & c\n", "1: Unsupported operator"},
        {"a = @\n", "U+0040"},
        {"a = 1\rb = 2\r", "1: Stray carriage return"},
        {"a = 1\n/* b\n", "2: Unclosed comment"},
        {"a = 1\nb = \"caf\xe9\"\n", "2: File is not UTF-8"},
        {"\xff\xfe\x61", "1: File is not UTF-8"},
        {"a = \"x\nb = 2\n", "1: Unclosed string"},
        {"a = \"${b\"\n", "1: Unclosed interpolation"},
        {"a = \"${b:-c}\"\n", "write $${"},
        {"a = \"\\d\"\n", "write \\\\"},
        {"a = \"\\ud800\"\n", "1: Invalid escape"},
        {"a = <<EOT\nx\nEOF\n", "heredoc of line 1 never ends"},
        {"a = <<EOT \nx\nEOT\n", "1: Invalid heredoc"},
        {"a = \"%{ if b }\"\n", "%{ endif }"},
        {"a = \"%{ endfor }\"\n", "1: Unexpected template directive"},
        {"a = \"%{ b }\"\n", "1: Invalid template directive"},
        {"a = 1.2.3\n", "A version or an address goes in double quotes"},
        {"a = 1e999999999\n", "1: Invalid number"},
        {"a = 1,\n", "1: Unexpected comma"},
        {"a = b c\n", "1: Missing new line"},
        {"a =\nb = 1\n", "1: Missing value"},
        {"a = b ? 1\n  : 2\n", "1: Missing second result"},
        {"a = [\n  1\n  2\n]\n", "3: Missing separator or bracket: Put a comma"},
        {"a = [\n  1,\n", "1: Unclosed bracket"},
        {"a = { b 1 }\n", "1: Missing equals sign"},
        {"a = [for b in c : b => b]\n", "use braces"},
        {"a = { for b in c : b }\n", "KEY => VALUE"},
        {"a = b.0.1\n", "[0][1]"},
        {"a = b.*.c.*.d\n", "1: Nested splat"},
        {"a = b::c\n", "1: Invalid function call"},
        {"a = 1\nb = 2\na = 3\n", "3: Argument is set twice: \"a\" is already set at main.tf:1"},
        {"\"a\" = 1\n", "1: Quoted argument name"},
        {"a \"b\"\n{\n}\n", "1: Invalid argument or block"},
        {"a \"${b}\" {\n}\n", "1: Invalid block label"},
        {"a { b = 1, c = 2 }\n", "1: Invalid one-line block"},
        {"a {\n  b {\n    c = 1\n}\n", "1: Unclosed block"},
        {"a {\n}\n}\n", "3: Unexpected closing brace"},
        {0},
    };
    assert_mistakes(*state, mistakes, false);
}

static void each_slip_in_json_gets_one_message(void **state)
{
    static const Mistake mistakes[] = {
        {"\ufeff{}", "byte order mark"},
        {"{\n\"a\": 1,\n}", "2: Invalid JSON: JSON allows no comma"},
        {"{\n// note\n}", "2: Invalid JSON: JSON has no comments"},
        {"{a: 1}", "key in double quotes"},
        {"{\"a\" 1}", "colon"},
        {"{\"a\": 01}", "comma or a closing bracket"},
        {"{\"a\": 'b'}", "straight double quotes"},
        {"{\"a\": \"\\q\"}", "escape"},
        {"{\"a\": \"b\n}", "not closed"},
        {"{\"a\": \"\xe9\"}", "not UTF-8"},
        {"{\"a\": [1", "never closed"},
        {"", "ends too early"},
        {"{} {}", "Nothing may follow"},
        {"{\"a\": 1, \"a\": 2}", "set twice"},
        {"{\"variable\": 1}", "JSON object required"},
        {"{\"variable\": {}}", "Missing block label"},
        {0},
    };
    assert_mistakes(*state, mistakes, true);
}

static void every_broken_item_is_reported_and_the_rest_are_kept(void **state)
{
    Diags diags;
    const Body *file = parse(*state, &diags,
                             "module \"a\" {\n"
                             "  one = [1, 2\n"
                             "  two = 2\n"
                             "  three = ) <<EOT\n"
                             "x = not code\n"
                             "EOT\n"
                             "  four = {\n"
                             "    a = \"open\n"
                             "  }\n"
                             "}\n"
                             "b = 1 1\n"
                             "module \"c\" {\n"
                             "  five = 5\n"
                             "}\n",
                             false);
    static const size_t lines[] = {3, 4, 8, 11};
    assert_int_equal(diags.list.count, COUNT_OF(lines));
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        Range range = diags.list.items[i]->range;
        assert_int_equal(source_line_of(range.source, range.start), lines[i]);
    }
    assert_int_equal(file->block_count, 2);
    const Body *first = file->blocks[0].body;
    assert_true(first->damaged);
    assert_int_equal(body_attribute(first, "one")->expr->kind, EXPR_INVALID);
    assert_int_equal(body_attribute(first, "two")->expr->kind, EXPR_LITERAL);
    assert_false(file->blocks[1].body->damaged);
}

static void ranges_cover_exactly_what_was_written(void **state)
{
    Arena *arena = *state;
    Diags diags;
    const Body *file = parse(arena, &diags,
                             "\ufeff# one\r\nmodule \"gk\u00e9\" {\r\n"
                             "\tpools = [{ name = \"a\", \"b c\" : f(1) /* two */ }] // three\r\n"
                             "\ttext = <<-EOT\r\n\t  x\r\n\tEOT\r\n"
                             "\tnet = module.vpc[\"a\"].name\r\n}",
                             false);
    assert_false(diags_failed(&diags));
    const Block *block = body_block(file, "module");
    const Attribute *pools = body_attribute(block->body, "pools");
    const Expr *net = body_attribute(block->body, "net")->expr;
    assert_string_equal(range_text(arena, block->header), "module \"gk\u00e9\"");
    assert_int_equal(block->range.end, file->range.end);
    assert_string_equal(range_text(arena, pools->range),
                        "pools = [{ name = \"a\", \"b c\" : f(1) /* two */ }]");
    assert_string_equal(range_text(arena, expr_pair(pools->expr->items[0], "b c")->range),
                        "\"b c\" : f(1)");
    assert_string_equal(range_text(arena, body_attribute(block->body, "text")->expr->range),
                        "<<-EOT\r\n\t  x\r\n\tEOT");
    assert_string_equal(range_text(arena, net->steps[1].range), "[\"a\"]");
    assert_int_equal(file->comment_count, 3);
    assert_string_equal(range_text(arena, file->comments[2]), "// three");
}

static void json_gives_the_same_tree(void **state)
{
    Arena *arena = *state;
    Diags diags;
    const Body *file =
        parse(arena, &diags,
              "{\"//\": \"note\", \"variable\": {\"a\": {\"type\": \"list(string)\","
              "\"validation\": [{}, {}]}}, \"resource\": [{\"t\": {\"x\": {}}},"
              "{\"t\": {\"y\": {}}}], \"locals\": {\"sum\": \"${1 + 2}\", \"broken\": "
              "\"${\", \"quoted\": \"${upper(\\\"\\u00e9\\ud800\\ud83d\\ude80\\\")}\"}}",
              true);
    assert_false(diags_failed(&diags));
    assert_int_equal(file->attribute_count, 0);
    assert_int_equal(file->block_count, 4);
    assert_string_equal(file->blocks[2].labels[1], "y");
    const Body *variable = file->blocks[0].body;
    assert_int_equal(variable->block_count, 2);
    assert_true(type_equal(constraint_from_expr(arena, &diags, variable->attributes[0].expr),
                           &type_string_list));

    const Attribute *locals = body_block(file, "locals")->body->attributes;
    assert_string_equal(range_text(arena, expr_unwrap(locals[0].expr)->range), "1 + 2");
    assert_string_equal(value_to_hcl(arena, language_eval_expr(arena, &diags, locals[0].expr)),
                        "3");
    assert_string_equal(language_eval_expr(arena, &diags, locals[2].expr)->text,
                        "\u00c9\ufffd\U0001f680");
    assert_string_equal(eval_constant(arena, &diags, locals[1].expr)->text, "${");
    assert_false(diags_failed(&diags));
    language_eval_expr(arena, &diags, locals[1].expr);
    assert_contains(language_first_error(arena, &diags), "Missing value");
}

static void note_name(void *context, const Expr *reference)
{
    buf_printf(context, "%s ", reference->name);
}

static void references_leave_out_bound_names_and_types(void **state)
{
    Diags diags;
    const Body *file = parse(*state, &diags,
                             "x = [for k, v in a : { k = v, (b) = true ? k : c[d] } if convert(e, "
                             "bool) && \"%{ for f in f }${f}${v}%{ endfor }\"]",
                             false);
    Buf names = {.arena = *state};
    expr_references(file->attributes[0].expr, note_name, &names);
    assert_string_equal(names.data, "a b c d e f ");
}

static void deep_nesting_of_every_kind_is_refused(void **state)
{
    static const struct {
        const char *start, *repeated;
    } kinds[] = {{"a = ", "["},    {"a = ", "("},         {"a = ", "{b="},  {"a = ", "f("},
                 {"a = ", "!"},    {"a = ", "\"${"},      {"a = ", "b?1:"}, {"a = b", "[*]"},
                 {"a = ", "b["},   {"a = \"", "%{if a}"}, {"", "b {\n"},    {"a = 1", "+1"},
                 {"{\"a\":", "["}, {"{\"a\":", "{\"a\":"}};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        Buf text = {.arena = *state};
        buf_add(&text, kinds[i].start);
        for (size_t n = 0; n < 5000; n++)
            buf_add(&text, kinds[i].repeated);
        buf_add(&text, kinds[i].repeated[0] == '%' ? "\"" : "");
        Diags diags;
        parse(*state, &diags, text.data, text.data[0] == '{');
        assert_contains(language_first_error(*state, &diags), "at most");
    }
}

static void a_flood_of_errors_is_cut_short(void **state)
{
    for (const char *const *line = WORDS("a = 1\n", "a = )\n"); *line; line++) {
        Buf text = {.arena = *state};
        for (size_t n = 0; n < 1000; n++)
            buf_add(&text, *line);
        Diags diags;
        parse(*state, &diags, text.data, false);
        assert_in_range(diags.list.count, 10, 100);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UNIT(each_slip_gets_one_message_that_names_it),
        UNIT(each_slip_in_json_gets_one_message),
        UNIT(every_broken_item_is_reported_and_the_rest_are_kept),
        UNIT(ranges_cover_exactly_what_was_written),
        UNIT(json_gives_the_same_tree),
        UNIT(references_leave_out_bound_names_and_types),
        UNIT(deep_nesting_of_every_kind_is_refused),
        UNIT(a_flood_of_errors_is_cut_short),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
