/*
 * maintenance.c: the maintenance window and its exclusions.
 */
#include <inttypes.h>
#include <string.h>

#include "base/clock.h"
#include "check/finding.h"
#include "check/gke/recurrence.h"

#define WINDOW "maintenancePolicy.window."

enum {
    HOUR = 3600 * 1000,
    SHORTEST_STRETCH_HOURS = 4,
    LEAST_HOURS = 48,
    MOST_EXCLUSIONS = 20,
    MOST_FULL_EXCLUSIONS = 3,
    LONGEST_FULL_EXCLUSION_DAYS = 90,
};

static bool is_time_of_day(Arena *arena, const char *text)
{
    int64_t instant = 0;
    const char *padded = strlen(text) == strlen("5:00") ? "0" : "";
    return clock_parse(text_format(arena, "2026-01-01T%s%s:00Z", padded, text), &instant);
}

static void check_daily(Checker *checker)
{
    const Fact *start = fact_cluster(checker, WINDOW "dailyMaintenanceWindow.startTime");
    if (start->text && !is_time_of_day(checker->arena, start->text))
        finding(checker, RULE_MAINTENANCE_WINDOW, FACTS(start),
                "%s. A daily window starts at a time in UTC, such as \"05:00\".",
                fact_clause(checker, start));
}

static bool read_time(Checker *checker, RuleId rule, const Fact *time, int64_t *instant)
{
    if (clock_parse(time->text, instant))
        return true;
    if (time->text)
        finding(checker, rule, FACTS(time),
                "%s, but here it must be an RFC 3339 time such as \"2026-01-03T05:00:00Z\".",
                fact_clause(checker, time));
    return false;
}

/* The milliseconds from a window's start to its end; 0 if they are unknown or at fault. */
static int64_t read_span(Checker *checker, RuleId rule, const Fact *start, const Fact *end)
{
    int64_t from = 0;
    int64_t to = 0;
    bool ok = read_time(checker, rule, start, &from);
    if (!read_time(checker, rule, end, &to) || !ok)
        return 0;
    if (to > from)
        return to - from;
    finding(checker, rule, FACTS(end, start), "The end, %s, is not after the start, %s.",
            fact_value(checker, end), fact_value(checker, start));
    return 0;
}

static void check_recurring(Checker *checker)
{
    const Fact *rule = fact_cluster(checker, WINDOW "recurringWindow.recurrence");
    const Fact *start = fact_cluster(checker, WINDOW "recurringWindow.window.startTime");
    const Fact *end = fact_cluster(checker, WINDOW "recurringWindow.window.endTime");
    if (start->text && is_time_of_day(checker->arena, start->text)) {
        finding(checker, RULE_MAINTENANCE_WINDOW, FACTS(start, rule, end),
                "%s, but a window that recurs starts and ends at RFC 3339 times, such as "
                "\"2026-01-03T05:00:00Z\". They give its first occurrence.",
                fact_clause(checker, start));
        return;
    }
    int64_t span = read_span(checker, RULE_MAINTENANCE_WINDOW, start, end);
    if (!rule->text)
        return;
    Recurrence recurrence = recurrence_read(checker->arena, rule->text);
    if (recurrence.problem)
        finding(checker, RULE_MAINTENANCE_WINDOW, FACTS(rule), "%s, which %s.",
                fact_clause(checker, rule), recurrence.problem);
    else if (span && span < (int64_t)SHORTEST_STRETCH_HOURS * HOUR)
        finding(checker, RULE_MAINTENANCE_TIME, FACTS(end, start, rule),
                "Each window lasts %" PRId64
                " minutes, and GKE counts only those of four hours or more towards "
                "the %d hours that it needs in any %d days. Lengthen the window.",
                span * 60 / HOUR, LEAST_HOURS, RECURRENCE_DAYS);
    else if (span && span / 1000 * recurrence.most < LEAST_HOURS * HOUR / 1000)
        finding(checker, RULE_MAINTENANCE_TIME, FACTS(rule, start, end),
                "These windows give at most %" PRId64 " hours in %d days, and GKE needs %d. Make "
                "them longer or more frequent.",
                span * recurrence.most / HOUR, RECURRENCE_DAYS, LEAST_HOURS);
}

/* Returns whether it holds back every upgrade. */
static bool check_exclusion(Checker *checker, const Fact *exclusion)
{
    const Fact *start = fact_member(checker, exclusion, "startTime");
    const Fact *end = fact_member(checker, exclusion, "endTime");
    const Fact *scope = fact_member(checker, exclusion, "maintenanceExclusionOptions.scope");
    const Fact *channel = fact_cluster(checker, "releaseChannel.channel");
    int64_t days = read_span(checker, RULE_MAINTENANCE_EXCLUSION, start, end) / HOUR / 24;
    bool full = !scope->text || text_equal(scope->text, "NO_UPGRADES");
    if (full && days > LONGEST_FULL_EXCLUSION_DAYS)
        finding(checker, RULE_MAINTENANCE_EXCLUSION, FACTS(end, start, scope),
                "The exclusion \"%s\" holds back every upgrade for %" PRId64 " days, and the limit "
                "is %d. Shorten it, or use the scope NO_MINOR_OR_NODE_UPGRADES.",
                exclusion->key, days, LONGEST_FULL_EXCLUSION_DAYS);
    if (!full && text_equal(channel->text, "UNSPECIFIED"))
        finding_graded(checker, RULE_MAINTENANCE_EXCLUSION, SEVERITY_WARNING, FACTS(scope, channel),
                       "The scope %s needs a release channel. Choose one, or use NO_UPGRADES.",
                       fact_value(checker, scope));
    return full;
}

void check_maintenance(Checker *checker)
{
    check_daily(checker);
    check_recurring(checker);
    const Fact *all = fact_cluster(checker, WINDOW "maintenanceExclusions");
    FactList exclusions = fact_items(checker, all);
    size_t full = 0;
    VEC_EACH(exclusion, &exclusions)
        full += check_exclusion(checker, *exclusion);
    if (exclusions.count > MOST_EXCLUSIONS)
        finding(checker, RULE_MAINTENANCE_EXCLUSION, FACTS(all),
                "There are %zu exclusions, and the limit is %d. Remove those that are over.",
                exclusions.count, MOST_EXCLUSIONS);
    else if (full > MOST_FULL_EXCLUSIONS)
        finding_graded(checker, RULE_MAINTENANCE_EXCLUSION, SEVERITY_WARNING, FACTS(all),
                       "%zu exclusions hold back every upgrade, and the limit is %d. Remove those "
                       "that are over, or give some a narrower scope.",
                       full, MOST_FULL_EXCLUSIONS);
}
