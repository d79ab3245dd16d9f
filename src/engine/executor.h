/*
 * executor.h: runs a plan's steps, as many at once as their order and locks allow.
 *
 * An intent is saved before its step sends anything. A failed step stops those that need it, and
 * all disruptions that have not begun (see turns.h). Nothing is ever undone: the next plan starts
 * from what is live.
 */
#pragma once

#include "engine/task.h"
#include "plan/plan.h"

typedef struct Executor {
    Engine engine;
    size_t parallelism;
    size_t clusters_at_once;
    Map finished; /* the keys of steps that have succeeded, over all plans of this run */
    Map begun;    /* the addresses of the changes of which a step has started */
} Executor;

/* Whether the step writes to the cloud or waits for it, rather than only editing the record. */
bool step_acts(const Step *step);

/* Runs the steps that are neither pending nor finished. False after a failure or Ctrl-C. */
bool executor_run(Executor *executor, Diags *diags, const Plan *plan);
