/*
 * applying.h: what apply and destroy share: plan, judge, ask, carry out, report.
 */
#pragma once

#include "cli/run.h"

/* The flags of both commands. */
#define APPLYING_FLAGS                                                                  \
    ONLINE_FLAGS, FLAG_AUTO_APPROVE, FLAG_ALLOW_DESTROY, FLAG_TARGET, FLAG_PARALLELISM, \
        FLAG_CLUSTERS_AT_ONCE, FLAG_SHOW_REQUESTS, FLAG_MANAGE

/* `saved_path` names a saved plan, or is NULL. Returns the exit code. */
int applying_run(Run *run, bool destroy, const char *saved_path);
