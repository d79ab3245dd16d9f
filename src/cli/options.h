/*
 * options.h: the flags and the environment, as the options that the layers below take.
 */
#pragma once

#include "cli/run.h"
#include "online/online.h"
#include "plan/plan.h"

/* For the working directory. */
ProjectOptions options_project(Run *run);

/* The command then sets `writer`, `checks` and `lock_only`. */
OnlineOptions options_online(Run *run);

/* Reads -destroy, -target and -max-impact. False after a usage error. */
bool options_plan(Run *run, PlanOptions *options);

/* The values of -allow-destroy, with each address in its one spelling. */
Strings options_allowed(Run *run);
