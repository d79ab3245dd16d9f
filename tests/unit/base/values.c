#include "tests/unit/unit.h"

#include "base/cidr.h"
#include "base/clock.h"
#include "base/json.h"
#include "base/source.h"

static void instants_survive_printing(void **state)
{
    uint64_t seed = 2;
    int64_t back = 0;
    for (int i = 0; i < 500; i++) {
        int64_t instant = (int64_t)unit_random(&seed, 8000000000U) * 1000;
        assert_true(clock_parse(clock_format(*state, instant), &back));
        assert_int_equal(back, instant);
    }
    assert_true(clock_parse("1970-01-01T02:00:01.2509+01:30", &back));
    assert_int_equal(back, 1801250);
    for (const char *const *text =
             WORDS("2026-02-30T00:00:00Z", "2026-01-01T24:00:00Z", "2026-01-01T00:00:00",
                   "2026-01-01 00:00:00Z", "2026-01-01T00:00:00.Z", "2026-01-01T00:00:00+25:00");
         *text; text++)
        assert_false(clock_parse(*text, &back));
}

static void durations_lose_no_millisecond(void **state)
{
    int64_t read = 0;
    for (int64_t tenths = 0; tenths < 300; tenths++) {
        assert_true(duration_parse(
            text_format(*state, "%d.%dh1s", (int)(tenths / 10), (int)(tenths % 10)), &read));
        assert_int_equal(read, tenths * 360000 + 1000);
    }
    for (const char *const *text = WORDS("", "5", "s", "-1s", "1e3s", "1d", "0x1s", "99999999999h");
         *text; text++)
        assert_false(duration_parse(*text, &read));
    assert_string_equal(duration_text(*state, 303000), "5m3s");
    assert_string_equal(duration_text(*state, 3720000), "1h2m");
}

static void ranges_overlap_exactly_when_one_holds_the_other(void **state)
{
    uint64_t seed = 3;
    for (int i = 0; i < 2000; i++) {
        Cidr a = {(uint32_t)unit_random(&seed, 1U << 12) << 20, (int)unit_random(&seed, 33)};
        Cidr b = {0};
        Cidr other = {(uint32_t)unit_random(&seed, 1U << 12) << 20, (int)unit_random(&seed, 13)};
        assert_true(cidr_parse(cidr_text(*state, other), &b));
        assert_int_equal(cidr_overlap(a, b), cidr_contains(a, other) || cidr_contains(other, a));
    }
    Cidr bad = {0};
    for (const char *const *text =
             WORDS("10.0.0.0", "10.0.0/8", "10.0.0.256/8", "10.0.0.0/33", "10.0.0.0/-0", "::/0");
         *text; text++)
        assert_false(cidr_parse(*text, &bad));
}

static void columns_count_what_a_person_sees(void **state)
{
    static const char text[] = "\xef\xbb\xbf"
                               "ab\r\ne\xcc\x81x";
    const Source *source = source_new(*state, "f", text, sizeof text - 1);
    assert_int_equal(source_position(source, 4).column, 2);
    assert_int_equal(source_position(source, 10).line, 2);
    assert_int_equal(source_position(source, 10).column, 2);
    assert_string_equal(range_text(*state, source_line(source, 1)), "ab");
}

static void json_paths_make_their_way_and_forgive_wrong_types(void **state)
{
    json_t *json =
        json_build(*state, "{s:[{s:s}], s:i}", "list", "size", "9007199254740993", "a", 1);
    json_put_bool(json, "a.b.c", true);
    json_put_text(json, "list.0.name", "\xff");
    json_remove(json, "absent.member");
    assert_string_equal(json_print(*state, json, JSON_COMPACT),
                        "{\"list\":[{\"size\":\"9007199254740993\",\"name\":\"\\\\xff\"}],\"a\":{"
                        "\"b\":{\"c\":true}}}");
    assert_int_equal(json_int_at(json, "list.0.size"), 9007199254740993);
    assert_null(json_at(json, "list.size"));
    assert_null(json_text_at(json, "a.b.c.d"));
}

static void a_json_error_quotes_nothing(void **state)
{
    const char *problem = NULL;
    assert_null(json_parse(*state, bytes_of("{\"key\": hunter}"), &problem));
    assert_contains(problem, "line 1");
    assert_false(text_contains(problem, "hunter"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UNIT(instants_survive_printing),
        UNIT(durations_lose_no_millisecond),
        UNIT(ranges_overlap_exactly_when_one_holds_the_other),
        UNIT(columns_count_what_a_person_sees),
        UNIT(json_paths_make_their_way_and_forgive_wrong_types),
        UNIT(a_json_error_quotes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
