/*
 * handing.h: what adopt and release share: the plan, the choice of calls, and the edited files.
 */
#pragma once

#include "adopt/handover.h"
#include "cli/online.h"
#include "lang/syntax/edit.h"

#define HANDING_FLAGS ONLINE_FLAGS, FLAG_CALL, FLAG_WRITE, FLAG_FORCE

typedef struct Handing {
    Run *run;
    Online *online;
    Wanted *wanted;
    Handover handover;
    Changes changes; /* of the chosen calls; without -call, of everything */
} Handing;

/* Reports a wrong -call, and -write in the sandbox. */
bool handing_check_flags(Run *run);

/* Plans, and chooses. Unless -force is given, shows and refuses a plan that changes what is chosen.
 */
bool handing_start(Run *run, Online *online, Handing *handing);

/* Whether Terraform's state has been read, or can be known not to exist. Else reports that. */
bool handing_has_state(Handing *handing, Severity severity);

/* The module inside a safer variant's generated module, or NULL. */
const Module *handing_inner_module(Arena *arena, const Call *call);

/*
 * Reports an edit of a file that another directory reads too, as an error with -write. There the
 * call would lead nowhere, or its cluster would change owner without the record.
 */
void handing_check_sharing(Handing *handing, const FileChanges *edited);

/* Prints the diff of the user's files, and names the generated ones. */
void handing_show(Run *run, const FileChanges *edited, const FileChanges *generated);

/* Writes both kinds, or nothing, and removes the folders that this empties. */
bool handing_write(Run *run, const FileChanges *edited, const FileChanges *generated);
