#include "tests/unit/unit.h"

#include <string.h>

#include "base/clock.h"
#include "report/progress.h"

static void collect(void *context, const char *text)
{
    buf_add(context, text);
}

static void plain_lines_remind_of_what_still_runs(void **state)
{
    Buf out = {.arena = *state};
    Progress progress = {*state, .write = collect, .context = &out};
    Observer observer = {progress_notify, &progress};
    Activity activity = {"a\033[2J", "Creating", VERB_CREATE, clock_ticks() - 600000};
    observer_tell(&observer, EVENT_START, &activity);
    observer_detail(&observer, &activity, "1 of 2 nodes");
    observer_detail(&observer, &activity, "1 of 2 nodes");
    progress.drawn_at -= 60000;
    observer_tell(&observer, EVENT_TICK, NULL);
    observer_tell(&observer, EVENT_COMPLETE, &activity);

    Strings lines = text_split(*state, buf_text(&out), '\n');
    assert_int_equal(lines.count, 5);
    assert_true(text_ends(lines.items[0], ": Creating..."));
    assert_true(text_ends(lines.items[2], ", 1 of 2 nodes]"));
    assert_contains(lines.items[3], "Creating: done in 10m");
    assert_null(strchr(buf_text(&out), '\033'));
}

static void a_terminal_gets_no_line_that_would_wrap(void **state)
{
    enum { COUNT = 14 };
    for (size_t width = 12; width < 130; width += 9) {
        Buf out = {.arena = *state};
        Progress progress = {*state, {.terminal = true, .width = width}, .write = collect, &out};
        Activity activities[COUNT];
        for (size_t i = 0; i < COUNT; i++) {
            activities[i] = (Activity){"module.gke.google_container_node_pool.pools[\"日本語\"]",
                                       "Updating machine_type", VERB_UPDATE, clock_ticks(),
                                       "waiting for UPGRADE_MASTER operation-1755020383130"};
            progress_notify(&progress, EVENT_START, &activities[i]);
        }
        progress.drawn = 0;
        progress.drawn_at -= 60000;
        buf_truncate(&out, 0);
        progress_notify(&progress, EVENT_TICK, NULL);
        Strings lines = text_split(*state, buf_text(&out), '\n');
        assert_int_equal(lines.count - 1, progress.drawn);
        assert_string_equal(lines.items[progress.drawn - 1], "  and 4 more");
        VEC_EACH(line, &lines)
            assert_true(style_columns(*line, strlen(*line)) <= width);

        for (size_t i = 0; i < COUNT; i++)
            progress_notify(&progress, i ? EVENT_COMPLETE : EVENT_LEFT, &activities[i]);
        assert_int_equal(progress.drawn, 0);
        assert_contains(buf_text(&out), "left running after");
    }
}

static void a_long_detail_is_cut_between_characters(void **state)
{
    Buf out = {.arena = *state};
    Buf detail = {.arena = *state};
    for (int i = 0; i < 200; i++)
        buf_add(&detail, "é");
    Progress progress = {*state, .json = true, .write = collect, .context = &out};
    Activity activity = {"a", "Creating", VERB_CREATE, clock_ticks()};
    observer_detail(&(Observer){progress_notify, &progress}, &activity, buf_text(&detail));
    const json_t *event = json_parse(*state, bytes_of(buf_text(&out)), NULL);
    assert_string_equal(json_text_at(event, "type"), "apply_progress");
    assert_true(text_ends(json_text_at(event, "hook.detail"), "éé"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UNIT(plain_lines_remind_of_what_still_runs),
        UNIT(a_terminal_gets_no_line_that_would_wrap),
        UNIT(a_long_detail_is_cut_between_characters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
