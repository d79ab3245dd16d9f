#include "tests/unit/unit.h"

#include "lang/syntax/edit.h"
#include "lang/syntax/parse.h"
#include "tests/unit/support/language.h"

static Edits open_text(Arena *arena, const char *text)
{
    Diags diags = {.arena = arena};
    const Source *source = language_source(arena, text);
    const Body *file = parse_file(arena, &diags, source);
    assert_string_equal(language_first_error(arena, &diags), "");
    return (Edits){arena, source, file};
}

/* The result must parse as well. */
static void assert_edited(const Edits *edits, const char *expected)
{
    assert_string_equal(edits_apply(edits).data, expected);
    open_text(edits->arena, expected);
}

static void adds_a_pair_like_its_neighbours(void **state)
{
    static const char *const rows[][2] = {
        {"x = {}", "x = { k = 1 }"},
        {"x = { a = 0, }", "x = { a = 0, k = 1, }"},
        {"x = {\n}", "x = {\n  k = 1\n}"},
        {"x = {\r\n\t\"a\" : 0, # c\r\n}", "x = {\r\n\t\"a\" : 0, # c\r\n\t\"k\" : 1,\r\n}"},
        {"x = {\n  abc   = 0\n}", "x = {\n  abc   = 0\n  k     = 1\n}"},
        {"x = {\n  a = <<E\nE\n}", "x = {\n  a = <<E\nE\n  k = 1\n}"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Edits edits = open_text(*state, rows[i][0]);
        edit_add_pair(&edits, edits.file->attributes[0].expr, "k", "1");
        assert_edited(&edits, rows[i][1]);
    }
}

static void removes_a_pair_and_keeps_its_comments(void **state)
{
    static const char *const rows[][2] = {
        {"x = { k = 1, a = 0 }", "x = { a = 0 }"},
        {"x = { a = 0, k = 1 }", "x = { a = 0 }"},
        {"x = {\n  a = 0, k = 1,\n}", "x = {\n  a = 0,\n}"},
        {"x = {\n  k = 1\n\n  a = 0\n}", "x = {\n  a = 0\n}"},
        {"x = {\n  a = 0\n\n  k = 1\n\n  b = 0\n}", "x = {\n  a = 0\n\n  b = 0\n}"},
        {"x = {\r\n  a = 0\r\n\r\n  k = 1,\r\n}", "x = {\r\n  a = 0\r\n}"},
        {"x = {\n  k = [\n    1, // one\n  ] /* two */\n}",
         "x = {\n  // one (k was removed)\n  /* two */ # (k was removed)\n}"},
        {"x = { k = [ # one\n  1], a = 0 }", "# one (k was removed)\nx = { a = 0 }"},
        {"x = { k = 1 /* one */, a = 0 }", "/* one */ # (k was removed)\nx = { a = 0 }"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Edits edits = open_text(*state, rows[i][0]);
        edit_remove(&edits, expr_pair(edits.file->attributes[0].expr, "k")->range, "k");
        assert_edited(&edits, rows[i][1]);
    }
}

static void adds_lines_outside_comments(void **state)
{
    Edits edits = open_text(*state, "b {\n\t/* 1\n2 */ x = 1 /* 3\n4 */\n\n}");
    const Block *block = &edits.file->blocks[0];
    edit_lines_above(&edits, block->body->attributes[0].range, "# above");
    edit_lines_below(&edits, block->body->attributes[0].range, "y = 2");
    edit_append_lines(&edits, block, "\nz = 3");
    assert_edited(&edits, "b {\n\t# above\n\t/* 1\n2 */ x = 1 /* 3\n4 */\ny = 2\n\nz = 3\n}");
}

static void aligns_as_terraform_fmt_does(void **state)
{
    Edits edits = open_text(*state, "b {\n"
                                    "a = 1 # x\n"
                                    "      café   = \"=#\" // y\n"
                                    "  doc = <<E\n   a = 1\nE\n"
                                    "  list = f([{\n"
                                    "k = a == b\n"
                                    "}])\n"
                                    "  # alone\n"
                                    "  z     = 1\n"
                                    "}\n");
    assert_string_equal(edit_align(*state, edits.source, edits.file).data,
                        "b {\n"
                        "  a    = 1    # x\n"
                        "  café = \"=#\" // y\n"
                        "  doc  = <<E\n   a = 1\nE\n"
                        "  list = f([{\n"
                        "    k = a == b\n"
                        "  }])\n"
                        "  # alone\n"
                        "  z = 1\n"
                        "}\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UNIT(adds_a_pair_like_its_neighbours),
        UNIT(removes_a_pair_and_keeps_its_comments),
        UNIT(adds_lines_outside_comments),
        UNIT(aligns_as_terraform_fmt_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
