#include "tests/unit/unit.h"

#include <stdlib.h>

#include "report/diff.h"

static const char *diff(Arena *arena, const char *before, const char *after, bool terminal)
{
    FileChange change = {"f", before ? bytes_of(before) : (Bytes){0},
                         after ? bytes_of(after) : (Bytes){0}};
    Buf out = {.arena = arena};
    diff_print(&out, &(Style){.terminal = terminal}, &(FileChanges){&change, 1});
    return buf_text(&out);
}

static void shows_new_gone_and_unended_files(void **state)
{
    assert_string_equal(diff(*state, "a\n", "a\n", false), "");
    assert_string_equal(diff(*state, NULL, "a\n", false),
                        "--- /dev/null\n+++ b/f\n@@ -0,0 +1,1 @@\n+a\n");
    assert_string_equal(
        diff(*state, "a", NULL, false),
        "--- a/f\n+++ /dev/null\n@@ -1,1 +0,0 @@\n-a\n\\ No newline at end of file\n");
}

static void escapes_for_a_terminal_only(void **state)
{
    assert_contains(diff(*state, "", "\033[2J\r\n", false), "+\033[2J\r\n");
    assert_false(text_contains(diff(*state, "", "\033[2J\r\n", true), "\033"));
}

static const char *random_lines(Arena *arena, uint64_t *seed)
{
    Buf text = {.arena = arena};
    for (int i = 0; i < 40; i++) {
        if (unit_random(seed, 12) == 0)
            buf_printf(&text, "%d\n", (int)unit_random(seed, 5));
        if (unit_random(seed, 12) != 0)
            buf_printf(&text, "%d\n", i % 5);
    }
    return buf_text(&text);
}

static const char *patched(Arena *arena, const char *before, const char *patch)
{
    Strings old = text_split(arena, before, '\n');
    Strings rows = text_split(arena, patch, '\n');
    Buf out = {.arena = arena};
    size_t next = 0;
    for (size_t i = 2; i + 1 < rows.count; i++) {
        const char *row = rows.items[i];
        for (size_t first = *row == '@' ? strtoul(row + 4, NULL, 10) : 0; next + 1 < first; next++)
            buf_printf(&out, "%s\n", old.items[next]);
        if (*row == ' ' || *row == '-')
            assert_string_equal(row + 1, old.items[next++]);
        if (*row == ' ' || *row == '+')
            buf_printf(&out, "%s\n", row + 1);
    }
    for (; next + 1 < old.count; next++)
        buf_printf(&out, "%s\n", old.items[next]);
    return buf_text(&out);
}

static void leads_from_any_text_to_any_other(void **state)
{
    uint64_t seed = 3;
    for (int round = 0; round < 300; round++) {
        const char *before = random_lines(*state, &seed);
        const char *after = random_lines(*state, &seed);
        assert_string_equal(patched(*state, before, diff(*state, before, after, false)), after);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UNIT(shows_new_gone_and_unended_files),
        UNIT(escapes_for_a_terminal_only),
        UNIT(leads_from_any_text_to_any_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
