/*
 * event.h: what the engine tells whoever shows its progress.
 */
#pragma once

#include "resource/step.h"

typedef enum EventKind {
    EVENT_START,
    EVENT_PROGRESS, /* `detail` has changed */
    EVENT_COMPLETE,
    EVENT_ERRORED,
    EVENT_LEFT, /* after Ctrl-C: no longer watched, though it may go on */
    EVENT_TICK, /* time has passed; there is no activity */
} EventKind;

/* Something that takes time. It stays at one address in memory from its start to its end. */
typedef struct Activity {
    const char *address;
    const char *label; /* "Creating" */
    Verb verb;
    int64_t started;  /* in clock ticks */
    char detail[160]; /* what it waits for, or how far it is; safe for a terminal; may be "" */
    const char *also; /* what else it serves, such as "2 node pools"; or NULL */
} Activity;

typedef struct Observer {
    void (*notify)(void *context, EventKind kind, const Activity *activity);
    void *context;
} Observer;

void observer_tell(const Observer *observer, EventKind kind, const Activity *activity);

/* Sets the detail, and tells the observer if it is new. NULL clears it. */
void observer_detail(const Observer *observer, Activity *activity, const char *detail);
