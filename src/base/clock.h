/*
 * clock.h: instants and durations.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/arena.h"

/* Milliseconds on a clock that never steps back. */
int64_t clock_ticks(void);

/* Milliseconds since 1970. */
int64_t clock_now(void);

/* Returns early when a signal arrives. */
void clock_sleep(int64_t milliseconds);

/* Milliseconds since 1970 as RFC 3339, in UTC and whole seconds. */
const char *clock_format(Arena *arena, int64_t instant);

/* Reads an RFC 3339 time, with any offset, as milliseconds since 1970. */
bool clock_parse(const char *text, int64_t *instant);

/* Reads a duration as Go writes it ("1h30m", "2.5s", "0"). */
bool duration_parse(const char *text, int64_t *milliseconds);
bool duration_parse_nanoseconds(const char *text, int64_t *nanoseconds);

/* "350ms", "42s", "5m3s" or "1h2m". */
const char *duration_text(Arena *arena, int64_t milliseconds);
