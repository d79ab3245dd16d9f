/*
 * executor.h: runs a plan's steps, as many at once as their order and locks allow.
 *
 * An intent is saved before its step sends anything. A failed step stops those that need it, and no
 * others. Nothing is ever undone: the next plan starts from what is live.
 */
#pragma once

#include "engine/task.h"
#include "plan/plan.h"

typedef struct Executor {
    Engine engine;
    size_t parallelism;
    Map finished; /* the keys of steps that have succeeded, over all plans of this run */
} Executor;

/* Runs the steps that are neither pending nor finished. False after a failure or Ctrl-C. */
bool executor_run(Executor *executor, Diags *diags, const Plan *plan);
