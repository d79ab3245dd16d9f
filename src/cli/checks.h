/*
 * checks.h: runs the checks on a pass that has been collected.
 */
#pragma once

#include "check/check.h"
#include "cli/wanted.h"

/* The findings join `wanted->diags`. Online, this may add to the World's wishes. */
static inline CheckResult checks_run(Wanted *wanted)
{
    CheckSubject subject = {.config = wanted->project->config,
                            .evaluation = wanted->evaluation,
                            .world = wanted->world,
                            .calls = wanted->calls,
                            .call_count = wanted->call_count,
                            .rendered = wanted->rendered.items,
                            .rendered_count = wanted->rendered.count,
                            .planning = wanted->project->read_data_source != NULL};
    return check_run(&wanted->diags, &subject);
}
