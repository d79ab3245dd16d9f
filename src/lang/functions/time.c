/*
 * time.c: RFC 3339 timestamps. Each keeps the offset from UTC that it was written with.
 */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/clock.h"
#include "lang/functions/bodies.h"

enum { DATE_AND_TIME_LENGTH = sizeof "2006-01-02T15:04:05" - 1, NANOSECONDS = 1000000000 };

typedef struct Moment {
    int64_t seconds; /* since 1970 */
    int64_t nanoseconds;
    int offset; /* minutes east of UTC */
} Moment;

static bool read_moment(Call *call, size_t arg, Moment *moment)
{
    const char *text = call->args[arg]->text;
    int64_t instant = 0;
    if (!clock_parse(text, &instant)) {
        call_error(call, arg, "%s is not an RFC 3339 time such as 2026-01-31T05:00:00Z",
                   call_quote(call, arg));
        return false;
    }
    *moment = (Moment){instant / 1000 - (instant % 1000 < 0)};
    text += DATE_AND_TIME_LENGTH;
    if (*text == '.')
        for (int64_t weight = NANOSECONDS / 10; isdigit((unsigned char)*++text); weight /= 10)
            moment->nanoseconds += (*text - '0') * weight;
    if (*text != 'Z')
        moment->offset = (int)(strtol(text + 1, NULL, 10) * 60 + strtol(text + 4, NULL, 10)) *
                         (*text == '-' ? -1 : 1);
    return true;
}

static bool print_zone(Buf *out, size_t length, int offset)
{
    if (length == 2 || length > 5)
        return false;
    if (offset == 0 && length <= 3)
        buf_add(out, length == 1 ? "Z" : "UTC");
    else
        buf_printf(out, "%c%02d%s%02d", offset < 0 ? '-' : '+', abs(offset) / 60,
                   length == 1 || length == 5 ? ":" : "", abs(offset) % 60);
    return true;
}

static bool print_number(Buf *out, size_t length, int number)
{
    buf_printf(out, "%0*d", length == 2 ? 2 : 1, number);
    return length <= 2;
}

/* Three letters give the short name and four the long one. */
static bool print_name(Buf *out, size_t length, const char *name)
{
    buf_add_n(out, name, length == 3 ? 3 : strlen(name));
    return length == 3 || length == 4;
}

/* Prints the verb that is `letter`, `length` times over. False if there is no such verb. */
static bool print_verb(Buf *out, char letter, size_t length, const struct tm *time, int offset)
{
    static const char *const months[] = {"January",   "February", "March",    "April",
                                         "May",       "June",     "July",     "August",
                                         "September", "October",  "November", "December"};
    static const char *const days[] = {"Sunday",   "Monday", "Tuesday", "Wednesday",
                                       "Thursday", "Friday", "Saturday"};
    int year = time->tm_year + 1900;
    switch (letter) {
    case 'Y':
        buf_printf(out, "%0*d", length == 2 ? 2 : 4, length == 2 ? year % 100 : year);
        return length == 2 || length == 4;
    case 'M':
        return length <= 2 ? print_number(out, length, time->tm_mon + 1)
                           : print_name(out, length, months[time->tm_mon]);
    case 'D':
        return print_number(out, length, time->tm_mday);
    case 'E':
        return print_name(out, length, days[time->tm_wday]);
    case 'h':
        return print_number(out, length, time->tm_hour);
    case 'H':
        return print_number(out, length, (time->tm_hour + 11) % 12 + 1);
    case 'A':
        buf_add(out, time->tm_hour < 12 ? "AM" : "PM");
        return length == 2;
    case 'a':
        buf_add(out, time->tm_hour < 12 ? "am" : "pm");
        return length == 2;
    case 'm':
        return print_number(out, length, time->tm_min);
    case 's':
        return print_number(out, length, time->tm_sec);
    default:
        return letter == 'Z' && print_zone(out, length, offset);
    }
}

static const Value *format_moment(Call *call, const char *format, Moment moment)
{
    time_t local = (time_t)(moment.seconds + (int64_t)moment.offset * 60);
    struct tm time = {0};
    gmtime_r(&local, &time);
    Buf out = {.arena = call->arena};
    bool quoted = false;
    while (*format) {
        size_t length = 1;
        if (format[0] == '\'' && format[1] == '\'') {
            buf_add_char(&out, '\'');
            length = 2;
        } else if (*format == '\'') {
            quoted = !quoted;
        } else if (quoted || !isalpha((unsigned char)*format)) {
            buf_add_char(&out, *format);
        } else {
            length = strspn(format, (char[]){*format, 0});
            if (!print_verb(&out, *format, length, &time, moment.offset))
                return call_error(call, 0, "letters that are no date verb must be 'quoted'");
        }
        format += length;
    }
    return quoted ? call_error(call, 0, "a ' is never closed") : call_buf(call, &out);
}

const Value *fn_formatdate(Call *call)
{
    Moment moment;
    return read_moment(call, 1, &moment) ? format_moment(call, call->args[0]->text, moment) : NULL;
}

const Value *fn_plantimestamp(Call *call)
{
    return call_text(call, clock_format(call->arena, clock_now()));
}

const Value *fn_timeadd(Call *call)
{
    const char *duration = call->args[1]->text;
    int64_t shift = 0;
    Moment moment;
    if (!read_moment(call, 0, &moment))
        return NULL;
    if (!duration_parse_nanoseconds(duration + (*duration == '-' || *duration == '+'), &shift))
        return call_error(call, 1, "%s is not a duration such as 1h30m", call_quote(call, 1));
    shift = *duration == '-' ? -shift : shift;
    int64_t fraction = moment.nanoseconds + shift % NANOSECONDS;
    moment.seconds += shift / NANOSECONDS + (fraction >= NANOSECONDS) - (fraction < 0);
    return format_moment(call, "YYYY-MM-DD'T'hh:mm:ssZ", moment);
}

const Value *fn_timecmp(Call *call)
{
    Moment a;
    Moment b;
    if (!read_moment(call, 0, &a) || !read_moment(call, 1, &b))
        return NULL;
    int64_t gap = a.seconds != b.seconds ? a.seconds - b.seconds : a.nanoseconds - b.nanoseconds;
    return value_int(call->arena, (gap > 0) - (gap < 0));
}
