#include "cli/command.h"

static int init(Run *run)
{
    run_print(run, "gkeform needs no init: it has the module built in, and downloads nothing.\n"
                   "Start with \"gkeform validate\" or \"gkeform plan\".\n");
    return EXIT_OK;
}

const Command init_command = {
    .name = "init",
    .summary = "Do nothing: no init is needed",
    .description = "Says that no init is needed and succeeds, so that a script written for "
                   "Terraform carries on.",
    .flags = FLAGS(FLAG_INPUT),
    .run = init,
};
