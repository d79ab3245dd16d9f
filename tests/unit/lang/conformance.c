/* Expressions and conversions whose results were recorded from Terraform. */
#include "tests/unit/unit.h"

#include <string.h>

#include "base/file.h"
#include "lang/constraint.h"
#include "lang/convert.h"
#include "lang/value_json.h"
#include "tests/unit/support/language.h"

/* The case's result as JSON, or "error". */
static const char *outcome(Arena *arena, Diags *diags, const Value *test)
{
    const Value *value = language_eval(arena, diags, value_get(test, "expr")->text);
    const Value *constraint = value_get(test, "type");
    if (constraint) {
        const Type *type = constraint_parse(arena, diags, constraint->text);
        value = type ? value_constrain(arena, value, type, NULL) : NULL;
    }
    Buf json = {.arena = arena};
    if (!value || diags_failed(diags))
        return "error";
    return value_write_json(&json, value) || value_is_known(value) ? buf_text(&json) : "unknown";
}

static bool passes(const char *line)
{
    SCRATCH_ARENA(arena);
    const Value *test = value_read_json(arena, line, strlen(line), NULL);
    assert_non_null(test);
    Buf expected = {.arena = arena};
    if (value_get(test, "value"))
        value_write_json(&expected, value_get(test, "value"));
    else
        buf_add(&expected, "error");

    Diags diags = {.arena = arena};
    const char *actual = outcome(arena, &diags, test);
    if (text_equal(actual, buf_text(&expected)))
        return true;
    print_error("%s\n    gave %s %s\n", line, actual, language_first_error(arena, &diags));
    return false;
}

static void run_cases(Arena *arena, const char *name)
{
    Bytes file;
    assert_int_equal(
        file_read(arena, text_format(arena, "tests/cases/language/%s", name), SIZE_MAX / 2, &file),
        0);
    Strings lines = text_split(arena, text_trim(arena, file.data), '\n');
    assert_true(lines.count > 100);
    size_t failures = 0;
    VEC_EACH(line, &lines)
        failures += !passes(*line);
    assert_int_equal(failures, 0);
}

static void expressions_match_terraform(void **state)
{
    run_cases(*state, "expressions.jsonl");
}

static void functions_match_terraform(void **state)
{
    run_cases(*state, "functions.jsonl");
}

static void conversions_match_terraform(void **state)
{
    run_cases(*state, "conversions.jsonl");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UNIT(expressions_match_terraform),
        UNIT(functions_match_terraform),
        UNIT(conversions_match_terraform),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
