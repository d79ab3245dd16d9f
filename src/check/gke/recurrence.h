/*
 * recurrence.h: how often an RFC 5545 RRULE, such as FREQ=WEEKLY;BYDAY=SA,SU, comes round.
 */
#pragma once

#include "base/text.h"

enum { RECURRENCE_DAYS = 92 };

typedef struct Recurrence {
    const char *problem; /* a clause, if GKE would refuse the rule */
    int64_t most;        /* no fewer than the starts in the leanest RECURRENCE_DAYS days */
} Recurrence;

Recurrence recurrence_read(Arena *arena, const char *rule);
