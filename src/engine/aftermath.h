/*
 * aftermath.h: where an apply that failed, or was interrupted, has left things.
 */
#pragma once

#include "engine/executor.h"

/* An object at the address of a change that was begun and not finished. */
typedef struct Remnant {
    const Change *change;
    const char *id;
    bool temporary;
    ReadState state;    /* READ_UNREAD and READ_REFUSED: it may or may not exist */
    const char *status; /* of a cluster or pool, as GKE words it; else NULL */
    int64_t nodes;      /* of a pool; -1 if that is not known, or for another kind */
} Remnant;

typedef struct Aftermath {
    size_t steps;     /* that succeeded */
    Strings finished; /* addresses */
    Strings unfinished;
    Strings untouched;
    VEC(Remnant) remnants;
    Strings running; /* the addresses on which an operation still runs */
    bool was_read;   /* the cloud answered, and nobody pressed Ctrl-C */

    Strings replaced; /* the values of -replace whose pools are gone */
    const Plan *next; /* made from what is live now; NULL if that could not be done */
} Aftermath;

/* Fills in the first group, for the plan that was running. It reads the cloud again, except after
 * Ctrl-C. */
Aftermath aftermath_survey(Arena *arena, Executor *executor, const Plan *plan);
