/*
 * saved_flags.h: the flags that a saved plan keeps, less those that carry a secret.
 */
#pragma once

#include "cli/run.h"
#include "project/wanted.h"

/* The `command` of saved_plan_write. */
json_t *saved_flags_of(Run *run, const Wanted *wanted);

/* Reads a saved plan, and puts its flags before the command line's. NULL after an error. */
const json_t *saved_flags_restore(Run *run, const char *path);
