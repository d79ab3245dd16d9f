/*
 * progress.h: an apply as it happens: redrawn on a terminal, line by line elsewhere, or as events
 * in the shape of Terraform's machine-readable output.
 */
#pragma once

#include "engine/event.h"
#include "plan/plan.h"
#include "report/style.h"

/* Fill in the first group, and use `progress_notify` as an Observer with this as its context. */
typedef struct Progress {
    Arena *arena;
    Style style;
    bool json;
    void (*write)(void *context, const char *text);
    void *context;

    VEC(const Activity *) running;
    size_t drawn;     /* lines on the terminal that the next redraw replaces */
    int64_t drawn_at; /* in clock ticks; without a terminal, when the last reminder was given */
} Progress;

void progress_notify(void *context, EventKind kind, const Activity *activity);

/* An event with the members that all have. Add the rest, then pass it to `progress_emit`. */
json_t *progress_event(Arena *arena, const char *type, const char *message);
void progress_emit(const Progress *progress, const json_t *event);

/* Emits a `planned_change` for each change. */
void progress_emit_plan(const Progress *progress, const Plan *plan);

/* Emits a `change_summary`; `operation` is "plan", "apply" or "destroy". */
void progress_emit_summary(const Progress *progress, const Plan *plan, const char *operation);

/* Terraform's closing line, such as "Apply complete! Resources: 3 added, ...". */
const char *progress_summary(Arena *arena, const Plan *plan);

/* The word for an action in an event. */
const char *progress_action_name(Action action);
