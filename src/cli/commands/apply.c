#include "cli/applying.h"
#include "cli/command.h"

static int apply(Run *run)
{
    return applying_run(run, false, run->args.words.count ? run->args.words.items[0] : NULL);
}

const Command apply_command = {
    .name = "apply",
    .operands = "[PLAN]",
    .most_operands = 1,
    .summary = "Create or change what the files describe",
    .description =
        "Shows the plan, asks, and carries it out against Google's APIs. Given a file from \"plan "
        "-out\" it does not ask, and refuses if the files or the cloud have moved on.\n"
        "It changes only what gkeform's record lists. Deleting or replacing a cluster, a pool, a "
        "network or anything else that is costly to lose needs -allow-destroy. Ctrl-C is safe: "
        "the next run rejoins the operations that were under way.",
    .flags = FLAGS(APPLYING_FLAGS, FLAG_MAX_IMPACT, FLAG_REPLACE, FLAG_DESTROY),
    .formats = WORDS("json"),
    .run = apply,
};
