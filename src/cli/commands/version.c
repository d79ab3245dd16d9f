#include "cli/command.h"

static int version(Run *run)
{
    if (run_format_is(run, "json"))
        run_print_json(run, json_build(run->arena, "{s:s}", "version", GKEFORM_VERSION));
    else
        run_print(run, "gkeform " GKEFORM_VERSION "\n");
    return EXIT_OK;
}

const Command version_command = {
    .name = "version",
    .summary = "Show the version",
    .description = "Shows gkeform's version.",
    .flags = FLAGS(FLAG_VERSION),
    .formats = WORDS("json"),
    .run = version,
};
