#include "check/gke/recurrence.h"

#include <string.h>

#include "base/map.h"

enum { WEEKS = RECURRENCE_DAYS / 7, MONTHS = 3, MOST_OF_A_WEEKDAY_IN_A_MONTH = 5 };

static const char *read_parts(Arena *arena, const char *rule, Map *parts)
{
    const char *bare = text_after(rule, "RRULE:");
    Strings items = text_split(arena, bare ? bare : rule, ';');
    VEC_EACH(item, &items) {
        const char *equals = strchr(*item, '=');
        const char *name = equals ? text_copy_n(arena, *item, (size_t)(equals - *item)) : NULL;
        if (!**item)
            continue;
        if (!text_in(name, WORDS("FREQ", "INTERVAL", "BYDAY", "BYSETPOS", "BYMONTHDAY", "BYMONTH",
                                 "BYYEARDAY", "BYWEEKNO", "BYHOUR", "BYMINUTE", "BYSECOND", "WKST",
                                 "COUNT", "UNTIL")))
            return "is not a rule such as \"FREQ=WEEKLY;BYDAY=SA,SU\"";
        map_put(arena, parts, name, equals + 1);
    }
    return NULL;
}

static Strings list_at(Arena *arena, const Map *parts, const char *name)
{
    const char *list = map_get(parts, name);
    return list ? text_split(arena, list, ',') : (Strings){0};
}

static int64_t starts_in_a_month(Arena *arena, const Map *parts, const Strings *days)
{
    size_t count = list_at(arena, parts, "BYSETPOS").count;
    count = count ? count : list_at(arena, parts, "BYMONTHDAY").count;
    if (!count)
        VEC_EACH(day, days)
            count += strlen(*day) > 2 ? 1 : MOST_OF_A_WEEKDAY_IN_A_MONTH;
    return count ? (int64_t)count : 1;
}

Recurrence recurrence_read(Arena *arena, const char *rule)
{
    Map parts = {0};
    Recurrence result = {read_parts(arena, text_upper(arena, rule), &parts), RECURRENCE_DAYS};
    const char *frequency = map_get(&parts, "FREQ");
    Strings days = list_at(arena, &parts, "BYDAY");
    int64_t interval = 1;
    if (result.problem)
        return result;
    VEC_EACH(day, &days)
        if (!text_in(*day + strspn(*day, "+-0123456789"),
                     WORDS("MO", "TU", "WE", "TH", "FR", "SA", "SU")))
            result.problem = "has a day other than MO, TU, WE, TH, FR, SA and SU";
    if (map_has(&parts, "INTERVAL") && (!text_to_int(map_get(&parts, "INTERVAL"), &interval) ||
                                        interval < 1 || interval > INT32_MAX))
        return (Recurrence){"has an INTERVAL that is not a positive number"};

    int64_t weekdays = (int64_t)days.count;
    if (text_equal(frequency, "DAILY"))
        result.most = weekdays ? WEEKS * weekdays : (RECURRENCE_DAYS + interval - 1) / interval;
    else if (text_equal(frequency, "WEEKLY"))
        result.most = (WEEKS + interval - 1) / interval * (weekdays ? weekdays : 1);
    else if (text_equal(frequency, "MONTHLY"))
        result.most = (MONTHS + interval - 1) / interval * starts_in_a_month(arena, &parts, &days);
    else if (!text_equal(frequency, "YEARLY"))
        result.problem = "needs a FREQ of DAILY, WEEKLY or MONTHLY";
    return result;
}
