#include "base/clock.h"
#include "base/random.h"
#include "emulator/services/services.h"

json_t *long_running_start(Call *call, const Job *job, const char *collection)
{
    const char *name = call_format(call, "%s/operation-%lld-%s", collection, (long long)clock_now(),
                                   random_text(call->arena, HEX_DIGITS, 16));
    json_t *operation =
        json_build(call->arena, "{s:s,s:{s:s,s:s,s:s}}", "name", name, "metadata", "createTime",
                   call_time(call), "target", job->target, "verb", job->type);
    job_start(call, job, name, operation);
    return operation;
}

json_t *long_running_get(Call *call)
{
    json_t *operation = store_get(call->cloud, call->name);
    return operation
               ? operation
               : call_fail(call, PROBLEM_NOT_FOUND, "Operation %s was not found.", call->name);
}
