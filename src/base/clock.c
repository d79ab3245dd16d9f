#include "base/clock.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/text.h"

static int64_t read_clock(clockid_t id)
{
    struct timespec now;
    clock_gettime(id, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

int64_t clock_ticks(void)
{
    return read_clock(CLOCK_MONOTONIC);
}

int64_t clock_now(void)
{
    return read_clock(CLOCK_REALTIME);
}

void clock_sleep(int64_t milliseconds)
{
    if (milliseconds > 0)
        nanosleep(&(struct timespec){milliseconds / 1000, milliseconds % 1000 * 1000000}, NULL);
}

const char *clock_format(Arena *arena, int64_t instant)
{
    time_t seconds = instant / 1000;
    struct tm parts;
    char text[64] = "";
    if (gmtime_r(&seconds, &parts))
        strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%SZ", &parts);
    return text_copy(arena, text);
}

/* Whether `text` starts with `shape`, in which '0' stands for any digit. */
static bool has_shape(const char *text, const char *shape)
{
    for (; *shape; text++, shape++)
        if (*shape == '0' ? !isdigit((unsigned char)*text) : *text != *shape)
            return false;
    return true;
}

static int number_at(const char *text)
{
    return (int)strtol(text, NULL, 10);
}

static bool offset_parse(const char *text, int64_t *seconds)
{
    *seconds = 0;
    if (!has_shape(text, "+00:00") && !has_shape(text, "-00:00"))
        return text_equal(text, "Z");
    int hours = number_at(text + 1);
    int minutes = number_at(text + 4);
    *seconds = (int64_t)(hours * 60 + minutes) * (*text == '-' ? -60 : 60);
    return !text[6] && hours < 24 && minutes < 60;
}

bool clock_parse(const char *text, int64_t *instant)
{
    if (!text || !has_shape(text, "0000-00-00T00:00:00"))
        return false;
    const struct tm written = {.tm_year = number_at(text) - 1900,
                               .tm_mon = number_at(text + 5) - 1,
                               .tm_mday = number_at(text + 8),
                               .tm_hour = number_at(text + 11),
                               .tm_min = number_at(text + 14),
                               .tm_sec = number_at(text + 17)};
    struct tm real = written;
    int64_t seconds = timegm(&real);
    if (real.tm_mon != written.tm_mon || real.tm_hour != written.tm_hour ||
        real.tm_min != written.tm_min)
        return false;

    int64_t fraction = 0;
    text += 19;
    if (has_shape(text, ".0"))
        for (int64_t weight = 100; isdigit((unsigned char)*++text); weight /= 10)
            fraction += (*text - '0') * weight;
    int64_t offset = 0;
    if (!offset_parse(text, &offset))
        return false;
    *instant = (seconds - offset) * 1000 + fraction;
    return true;
}

static const struct {
    const char *name;
    double nanoseconds;
} units[] = {{"ns", 1},  {"us", 1e3}, {"µs", 1e3}, {"ms", 1e6},
             {"s", 1e9}, {"m", 6e10}, {"h", 36e11}};

bool duration_parse_nanoseconds(const char *text, int64_t *nanoseconds)
{
    int64_t total = 0;
    if (text_empty(text))
        return false;
    for (text += text_equal(text, "0"); *text;) {
        char *end = NULL;
        double count = strtod(text, &end);
        size_t unit = 0;
        while (unit < COUNT_OF(units) && !text_starts(end, units[unit].name))
            unit++;
        if (end == text || end != text + strspn(text, "0123456789.") || unit == COUNT_OF(units))
            return false;
        double part = round(count * units[unit].nanoseconds);
        if (part >= (double)(INT64_MAX - total))
            return false;
        total += (int64_t)part;
        text = end + strlen(units[unit].name);
    }
    *nanoseconds = total;
    return true;
}

bool duration_parse(const char *text, int64_t *milliseconds)
{
    int64_t nanoseconds = 0;
    if (!duration_parse_nanoseconds(text, &nanoseconds))
        return false;
    *milliseconds = nanoseconds / 1000000;
    return true;
}

const char *duration_text(Arena *arena, int64_t milliseconds)
{
    int64_t seconds = milliseconds / 1000;
    if (seconds < 1)
        return text_format(arena, "%" PRId64 "ms", milliseconds);
    if (seconds < 60)
        return text_format(arena, "%" PRId64 "s", seconds);
    if (seconds < 3600)
        return text_format(arena, "%" PRId64 "m%" PRId64 "s", seconds / 60, seconds % 60);
    return text_format(arena, "%" PRId64 "h%" PRId64 "m", seconds / 3600, seconds / 60 % 60);
}
