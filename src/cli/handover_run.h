/*
 * handover_run.h: what adopt and release share: the plan, the choice of calls, and the edited
 * files.
 */
#pragma once

#include "adopt/handover.h"
#include "cli/online.h"
#include "lang/syntax/edit.h"

#define HANDOVER_FLAGS ONLINE_FLAGS, FLAG_CALL, FLAG_WRITE, FLAG_FORCE

typedef struct HandoverRun {
    Run *run;
    Online *online;
    Wanted *wanted;
    Handover handover;
    Changes changes; /* of the chosen calls; without -call, of everything */
} HandoverRun;

/* Reports a wrong -call, and -write in the sandbox. */
bool handover_run_check_flags(Run *run);

/*
 * Plans, and chooses the calls by -call. Unless -force is given, shows and refuses a plan that
 * changes any of them.
 */
bool handover_run_start(Run *run, Online *online, HandoverRun *transfer);

/* Whether Terraform's state has been read, or can be known not to exist. Else reports that. */
bool handover_run_has_state(HandoverRun *transfer, Severity severity);

/* The module inside a safer variant's generated module, or NULL. */
const Module *handover_run_inner_module(Arena *arena, const Call *call);

/*
 * Reports an edit of a file that another directory reads too, as an error with -write. There the
 * call would lead nowhere, or its cluster would change owner without the record.
 */
void handover_run_check_sharing(HandoverRun *transfer, const FileChanges *edited);

/* Prints the diff of the user's files, and names the generated ones. */
void handover_run_show(Run *run, const FileChanges *edited, const FileChanges *generated);

/* Writes both kinds, or nothing, and removes the folders that this empties. */
bool handover_run_write(Run *run, const FileChanges *edited, const FileChanges *generated);
