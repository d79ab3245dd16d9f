/*
 * online.h: what the commands that talk to Google share.
 */
#pragma once

#include "cli/options.h"
#include "online/planning.h"

typedef struct OnlineCommand {
    /* As in OnlineOptions. */
    const char *writer;
    bool checks;
    bool lock_only;

    int (*body)(Run *run, Online *online, void *context);
    void *context;
} OnlineCommand;

/* Sets up as the flags say, calls the body unless that failed, and returns the exit code. */
int run_online(Run *run, OnlineCommand command);

/* Prints the plan in the run's format. */
void run_print_plan(Run *run, const Planned *planned);
