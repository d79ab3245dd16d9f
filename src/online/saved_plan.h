/*
 * saved_plan.h: plan -out, and apply FILE.
 *
 * The file holds no values: only the flags, the random suffixes, and digests of the files and of
 * the plan. apply makes the plan again, and goes on only if it comes out the same.
 */
#pragma once

#include "online/planning.h"

/* The members of `command` are saved too: they say how to ask for the same plan again. */
bool saved_plan_write(Online *online, const Planned *planned, json_t *command, const char *path);

/* NULL after an error. */
const json_t *saved_plan_read(Arena *arena, Diags *diags, const char *path);

/* Reports why the file cannot be used. `problem` is a clause. */
void saved_plan_refuse(Diags *diags, const char *path, const char *problem);

/* Before planning: checks the files and the record, and restores the random suffixes. */
bool saved_plan_resume(Online *online, const json_t *saved);

/* After planning: checks that the plan is the one that was saved. */
bool saved_plan_holds(Online *online, const json_t *saved, const Plan *plan);
