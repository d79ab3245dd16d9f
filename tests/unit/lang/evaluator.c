/* What recorded results cannot show: unknowns and their causes, marks, ranges, messages, limits. */
#include "tests/unit/unit.h"

#include "lang/constraint.h"
#include "lang/convert.h"
#include "lang/print.h"
#include "lang/syntax/parse.h"
#include "tests/unit/support/language.h"

typedef struct Case {
    const char *text;
    const char *expected;
} Case;

#define PENDING "(known after apply)"
#define MISSING "(unknown)"
#define SECRET "(sensitive value)"

static const Value *evaluate(Arena *arena, const char *text)
{
    Diags diags = {.arena = arena};
    const Value *value = language_eval(arena, &diags, text);
    assert_string_equal(language_first_error(arena, &diags), "");
    return value;
}

static void assert_results(Arena *arena, const Case *cases)
{
    for (; cases->text; cases++) {
        const Value *value = evaluate(arena, cases->text);
        const char *actual = value_to_hcl(arena, value);
        if (!text_equal(actual, cases->expected))
            fail_msg("%s gave %s", cases->text, actual);
        /* A failure that nobody reported would stop a plan without a word. */
        assert_false(value->unknown && value->unknown->cause == UNKNOWN_FAILED);
    }
}

static void facts_about_unknowns_decide_what_they_can(void **state)
{
    static const Case cases[] = {
        {"pending.bool ? 1 : 1", "1"},
        {"pending.bool ? \"a\" : \"a\"", PENDING},
        {"pending.bool ? null : null", "null"},
        {"(pending.bool ? 1 : 2) < 5", "true"},
        {"(pending.bool ? 1 : 2) <= 0", "false"},
        {"(pending.bool ? 1 : 2) <= 2", PENDING},
        {"(pending.bool ? 1 : 2) == 3", "false"},
        {"-pending.number + 1 < 10", PENDING},
        {"length(pending.list) > -1", "true"},
        {"length(pending.bool ? tolist([1]) : tolist([2]))", "1"},
        {"length(toset([pending.string, \"a\"])) < 3", "true"},
        {"length(tolist(toset([pending.string, \"a\"])))", PENDING},
        {"\"a-${pending.string}\" == \"ab\"", "false"},
        {"\"ab${pending.string}\" == \"ac\"", PENDING},
        {"\"a${pending.string}\" == null", "false"},
        {"pending.string == null", PENDING},
        {"pending.list == tolist([])", "false"},
        {"[1, pending.string] == [2, pending.string]", "false"},
        {"[1, pending.any] == [1]", "false"},
        {"pending.bool && false", "false"},
        {"pending.list[*] == null", "false"},
        {"pending.string[*]", PENDING},
        {"[pending.map.a, pending.list[0], [1][pending.number]][2]", PENDING},
        {"(pending.bool ? [{ a = 1 }] : [{ a = 2 }])[*].a == null", "false"},
        {0},
    };
    assert_results(*state, cases);
}

static void missing_outranks_pending_and_held_back_errors_leave_no_trace(void **state)
{
    static const Case cases[] = {
        {"pending.number + missing.number", MISSING},
        {"\"${pending.string}${missing.string}\"", MISSING},
        {"pending.bool ? missing.string : \"\"", MISSING},
        {"true ? pending.string : missing.string", PENDING},
        {"pending.bool || missing.bool", MISSING},
        {"[for x in missing.list : x if x != \"\"]", MISSING},
        {"{ (pending.string) = missing.string }", MISSING},
        {"max(missing.any...)", MISSING},
        {"\"%{ for x in missing.list }a%{ endfor }\"", MISSING},
        {"provider::google::name_from_id(\"a\")", MISSING},
        {"pending.bool ? {}.a : 1", PENDING},
        {"pending.bool && {}.a", PENDING},
        {"try({}.a, pending.string)", PENDING},
        {"try([pending.string], [])", PENDING},
        {"can(pending.any.a)", PENDING},
        {0},
    };
    assert_results(*state, cases);
    assert_string_equal(evaluate(*state, "upper(\"a${missing.list[0]}\")")->unknown->address,
                        "missing.list");
}

static void an_untyped_unknown_or_open_object_raises_no_false_alarm(void **state)
{
    static const Case cases[] = {
        {"resource.name", "\"main\""},
        {"resource.id", MISSING},
        {"try(resource, null).name", "\"main\""},
        {"(true ? resource : { other = [1] }).name", "\"main\""},
        {"tolist([resource, resource])[*].name", "[\"main\", \"main\"]"},
        {"[for key, value in resource : key]", MISSING},
        {"resource == null", "false"},
        {"convert(resource, object({ name = string, id = optional(string, 1) }))",
         "{ id = " MISSING ", name = \"main\" }"},
        {"convert(resource, map(string))", MISSING},
        {"convert({ a = missing.any, b = 1, c = true }, map(any))",
         "{ a = " MISSING ", b = \"1\", c = \"true\" }"},
        {"convert([{ a = 1 }, missing.any], list(any))", MISSING},
        {"true ? [{ a = 1 }, missing.any] : []", "[{ a = 1 }, " MISSING "]"},
        {0},
    };
    assert_results(*state, cases);
    assert_string_equal(evaluate(*state, "resource.id")->unknown->address, "resource.id");
}

static void marks_follow_a_secret(void **state)
{
    static const Case cases[] = {
        {"[1, sensitive(2)]", "[1, " SECRET "]"},
        {"sensitive([1])[0]", SECRET},
        {"sensitive([{ a = 1 }])[*].a", SECRET},
        {"\"a${sensitive(1)}\"", SECRET},
        {"-sensitive(1)", SECRET},
        {"true ? 1 : sensitive(2)", SECRET},
        {"false && sensitive(true)", SECRET},
        {"[sensitive(1)] == [1]", SECRET},
        {"{ (sensitive(\"a\")) = 1 }", SECRET},
        {"[for x in sensitive([1]) : 1]", SECRET},
        {"[for x in [1] : x if sensitive(true)]", SECRET},
        {"convert([sensitive(1)], set(string))", SECRET},
        {"convert({ a = sensitive(1) }, map(string))", "{ a = " SECRET " }"},
        {"max(sensitive([1])...)", SECRET},
        {0},
    };
    assert_results(*state, cases);
}

static const char *error_of(Arena *arena, const char *text)
{
    Diags diags = {.arena = arena};
    const Value *value = language_eval(arena, &diags, text);
    if (diags.list.count != 1 || !value->unknown || value->unknown->cause != UNKNOWN_FAILED)
        fail_msg("%zu messages for %s", diags.list.count, text);
    return language_first_error(arena, &diags);
}

static void one_mistake_gives_one_message_that_says_what_to_do(void **state)
{
    static const Case cases[] = {
        {"upper(\"a${{ name = 1 }.nmae}\") == \"\" ? 1 : 2", "Did you mean \"name\"?"},
        {"[{ a = 1 }].a", "[*].a"},
        {"[1][1] + 1", "The list has 1 item"},
        {"toset([1])[0]", "tolist()"},
        {"\"a\" + \"b\"", "To join strings"},
        {"0 / 0", "undefined"},
        {"1e4000 * 1e4000", "1e4932"},
        {"uper(\"a\")", "Did you mean upper?"},
        {"try({}.a, [][0])", "The last failed with: The list has 0 items"},
        {"{ for x in [1, 1] : x => x }", "the key \"1\""},
        {"true ? { a = { b = [1] } } : { a = { b = 1 } }", "The first at .a.b is a tuple"},
        {"true ? { a = 1, b = [] } : { a = 1 }", "Only the first has .b"},
        {"convert([{ name = \"a\", zones = [\"z\"] }], list(map(any)))",
         "at [0].zones, a string is required, not a list"},
        {"convert({ enbled = true }, object({ enabled = bool }))", "is \"enbled\" misspelt?"},
        {"convert({ \"a b\" = \"x\" }, map(number))", "at [\"a b\"], a number is required"},
        {0},
    };
    for (const Case *each = cases; each->text; each++)
        assert_contains(error_of(*state, each->text), each->expected);
}

static void messages_never_quote_a_secret(void **state)
{
    static const char *const texts[] = {
        "{ a = 1 }[sensitive(\"hunter2\")]",
        "sensitive({ hunter2 = 1 }).hunter",
        "[for x in sensitive([\"hunter2\"]) : {}[x]]",
        "{ for x in sensitive([\"hunter2\", \"hunter2\"]) : x => 1 }",
        "convert(sensitive({ hunter2 = [] }), map(string))",
        "true ? sensitive({ hunter2 = [], a = 1 }) : { a = 1 }",
        "sensitive(\"hunter2\") * 2",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        assert_false(text_contains(error_of(*state, texts[i]), "hunter2"));
}

static void values_keep_the_place_where_they_were_written(void **state)
{
    Arena *arena = *state;
    const Value *pools =
        evaluate(arena, "[for p in (true ? [{ name = \"a\", size = 2 * 3 }] : []) : p]");
    const Type *type = constraint_parse(arena, &(Diags){.arena = arena}, "list(map(any))");
    const Value *pool = value_constrain(arena, pools, type, NULL)->items[0];
    assert_string_equal(range_text(arena, pool->range), "{ name = \"a\", size = 2 * 3 }");
    assert_string_equal(range_text(arena, pool->key_ranges[1]), "size");
    assert_string_equal(range_text(arena, value_get(pool, "size")->range), "2 * 3");
    assert_string_equal(value_get(pool, "size")->text, "6");
}

static const char *repeated_loop(Arena *arena, const char *seed, const char *step, size_t times)
{
    const char *text = seed;
    for (size_t i = 0; i < times; i++)
        text = text_format(arena, "[for x in [%s] : %s][0]", text, step);
    return text;
}

static void runaway_evaluation_is_refused_even_inside_try(void **state)
{
    Arena *arena = *state;
    const Case cases[] = {
        {repeated_loop(arena, "1", "[x, x]", 40), "larger than 64 MiB"},
        {repeated_loop(arena, "\"a\"", "\"${x}${x}\"", 40), "512 MiB"},
        {"[for c in [range(999)] : [for a in c : [for b in c : [for d in c : 1 if false]]]]",
         "512 MiB"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Diags diags = {.arena = arena};
        Budget budget = {.spent = BUDGET_LIMIT - (4 << 20)}; /* so as not to wait for all of it */
        const char *text = text_format(arena, "can(try(%s, 1))", cases[i].text);
        const Expr *expr = parse_expression(arena, &diags, language_source(arena, text));
        Eval eval = language_evaluator(arena, &diags, &budget);
        assert_non_null(eval_expr(&eval, expr)->unknown);
        assert_contains(language_first_error(arena, &diags), cases[i].expected);
        assert_int_equal(diags.list.count, 1);
    }
}

static void many_different_types_are_unified_in_reasonable_time(void **state)
{
    Arena *arena = *state;
    enum { COUNT = 20000 };
    const Type **types = ARENA_ARRAY(arena, const Type *, COUNT);
    for (size_t i = 0; i < COUNT; i++)
        types[i] = type_object(arena, &(TypeMember){text_format(arena, "%zu", i), &type_number}, 1);
    types[COUNT - 1] = &type_string;
    assert_null(type_unify(arena, types, COUNT));
    types[COUNT - 2] = &type_any;
    assert_ptr_equal(type_unify(arena, types, COUNT), &type_any);
}

static void values_print_as_terraform_formats_them(void **state)
{
    Buf text = {.arena = *state};
    const Value *value = evaluate(
        *state, "{ a = 1 / 0, \"b c\" = toset([1]), long = tostring(null), z = sensitive({}) }");
    print_value(&text, value,
                (PrintStyle){.multiline = true, .show_sensitive = true, .typed = true});
    assert_string_equal(text.data, "{\n"
                                   "  a = 1 / 0\n"
                                   "  \"b c\" = toset([\n"
                                   "    1,\n"
                                   "  ])\n"
                                   "  long = tostring(null)\n"
                                   "  z    = {}\n"
                                   "}");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UNIT(facts_about_unknowns_decide_what_they_can),
        UNIT(missing_outranks_pending_and_held_back_errors_leave_no_trace),
        UNIT(an_untyped_unknown_or_open_object_raises_no_false_alarm),
        UNIT(marks_follow_a_secret),
        UNIT(one_mistake_gives_one_message_that_says_what_to_do),
        UNIT(messages_never_quote_a_secret),
        UNIT(values_keep_the_place_where_they_were_written),
        UNIT(runaway_evaluation_is_refused_even_inside_try),
        UNIT(many_different_types_are_unified_in_reasonable_time),
        UNIT(values_print_as_terraform_formats_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
