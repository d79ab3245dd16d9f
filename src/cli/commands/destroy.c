#include "cli/applying.h"
#include "cli/command.h"

static int destroy(Run *run)
{
    return applying_run(run, true, NULL);
}

const Command destroy_command = {
    .name = "destroy",
    .summary = "Delete everything that gkeform created",
    .description = "Deletes the objects in gkeform's record, and no others, after showing them and "
                   "asking. A cluster with deletion_protection, as written or as last applied, "
                   "stops it before the first deletion. So do files that name another cluster or "
                   "project than the record, unless -allow-destroy covers it.",
    .flags = FLAGS(APPLYING_FLAGS),
    .formats = WORDS("json"),
    .run = destroy,
};
