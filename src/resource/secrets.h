/*
 * secrets.h: which strings are sensitive, and keeping them out of text that others wrote, such as a
 * server's error.
 *
 * The files say what is sensitive now. What they once gave, and the cloud still has, is known from
 * the paths that the record lists as `sensitive`, or from the marks in Terraform's state.
 */
#pragma once

#include "resource/change.h"

/* Adds every sensitive string that the resource holds. NULL holds none. */
void secrets_collect(Arena *arena, const Resource *resource, Strings *secrets);

/* The same for a value. */
void secrets_of_value(Arena *arena, const Value *value, Strings *secrets);

/* The same for a change: what it wants, what its cluster does, and its `old_secrets`. */
void secrets_of_change(Arena *arena, const Change *change, Strings *secrets);

/*
 * Once a change is compared: fills in its `old_secrets`, and marks the differences that would show
 * one. `in_state` is what Terraform's state says of the object, or NULL.
 */
void secrets_mark_old(Arena *arena, Change *change, const Owned *in_state);

/* The paths for the record: those that are sensitive now, or were and have not been overwritten. */
Strings secrets_paths_to_record(Arena *arena, const Change *change);

/* `text` with each of the secrets replaced by "(sensitive)". */
const char *secrets_hide(Arena *arena, const Strings *secrets, const char *text);
