#include "tests/unit/unit.h"

#include "lang/version.h"

static VersionConstraint constraint(Arena *arena, const char *text)
{
    VersionConstraint parsed;
    assert_true(version_constraint_parse(arena, text, &parsed));
    return parsed;
}

static Version version(const char *text)
{
    Version parsed;
    assert_true(version_parse(text, &parsed));
    return parsed;
}

static void admits_as_terraform_does(void **state)
{
    static const struct {
        const char *constraint, *inside, *outside;
    } rows[] = {
        {"14.0.1", "14.0.1", "14.0.2"},        {"= v14", "14.0.0", "14.1.0"},
        {"~> 14.0.1", "14.0.9", "14.1.0"},     {"~>14.1", "14.9.0", "15.0.0"},
        {"~> 14.1", "14.1.0", "14.0.9"},       {"~> 14", "99.0.0", "13.9.9"},
        {">= 30.1, < 31", "30.3.0", "31.0.0"}, {"> 4, != 4.65.0", "4.65.1", "4.65.0"},
        {"<= 5.2", "5.2.0", "5.2.1"},          {"> 5.0.0-rc1", "5.0.0", "4.9.9"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        VersionConstraint parsed = constraint(*state, rows[i].constraint);
        assert_true(version_admitted(&parsed, version(rows[i].inside)));
        assert_false(version_admitted(&parsed, version(rows[i].outside)));
    }
}

static void refuses_what_is_no_constraint(void **state)
{
    const char *const *bad =
        WORDS("latest", "1.", "1.2.3.4", ">= 1,", "1 2", "=> 1", "^1", "99999999999");
    for (VersionConstraint parsed; *bad; bad++)
        assert_false(version_constraint_parse(*state, *bad, &parsed));
}

static void moves_in_its_own_style(void **state)
{
    static const char *const rows[][3] = {
        {"~> 14.0.1", "41.0.0", "~> 41.0.0"},
        {"~>14.1", "41.0.2", "~>41.0"},
        {"v14.0", "41.0.2", "v41.0.2"},
        {"14.0", "42.0.0", "42.0"},
        {">= 30.1.0, < 30.2.0", "44.1.0", ">= 44.1.0, < 44.2.0"},
        {"> 30, <= 31, != 30.2.0", "44.2.0", ">= 44, <= 44.2, != 30.2.0"},
        {"< 31, != 44.2.0", "44.2.0", "44.2.0"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        VersionConstraint parsed = constraint(*state, rows[i][0]);
        assert_string_equal(version_constraint_move(*state, &parsed, version(rows[i][1])),
                            rows[i][2]);
    }
}

static VersionConstraint random_constraint(Arena *arena, uint64_t *seed)
{
    static const char *const operators[] = {"", "!=", ">", ">=", "<", "<=", "~>"};
    Buf text = {.arena = arena};
    for (uint64_t terms = 1 + unit_random(seed, 2); terms > 0; terms--) {
        buf_printf(&text, "%s%s", text.length ? "," : "", operators[unit_random(seed, 7)]);
        for (uint64_t part = 0, parts = 1 + unit_random(seed, 3); part < parts; part++)
            buf_printf(&text, "%s%d", part ? "." : "", (int)unit_random(seed, 3));
    }
    return constraint(arena, buf_text(&text));
}

static void meeting_agrees_with_trying_every_version(void **state)
{
    uint64_t seed = 6;
    for (int round = 0; round < 2000; round++) {
        VersionConstraint a = random_constraint(*state, &seed);
        VersionConstraint b = random_constraint(*state, &seed);
        bool found = false;
        for (int n = 0; n < 125; n++) {
            Version each = {n / 25, n / 5 % 5, n % 5};
            found |= version_admitted(&a, each) && version_admitted(&b, each);
        }
        if (found != version_constraints_meet(&a, &b))
            fail_msg("\"%s\" and \"%s\"", a.text, b.text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UNIT(admits_as_terraform_does),
        UNIT(refuses_what_is_no_constraint),
        UNIT(moves_in_its_own_style),
        UNIT(meeting_agrees_with_trying_every_version),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
