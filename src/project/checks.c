#include "project/checks.h"

CheckResult checks_run(Wanted *wanted, Diags *findings)
{
    CheckSubject subject = {.config = wanted->project->config,
                            .evaluation = wanted->evaluation,
                            .world = wanted->world,
                            .calls = wanted->calls,
                            .call_count = wanted->call_count,
                            .rendered = wanted->rendered.items,
                            .rendered_count = wanted->rendered.count,
                            .planning = wanted->project->read_data_source != NULL};
    return check_run(findings, &subject);
}
