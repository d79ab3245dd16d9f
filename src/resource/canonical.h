/*
 * canonical.h: the one name by which an object is known, however the files spell it.
 *
 * Google takes a project's number wherever it takes its id. Only Resource Manager can say which id
 * a number stands for, so offline, or if that read is refused, the number stays.
 */
#pragma once

#include "resource/change.h"

bool project_is_number(const char *project);

/* The id of the project that is given by its id or its number. */
const char *canonical_project(Arena *arena, World *world, const char *project);

/* An id or a link, with the project in it given by its id. NULL stays NULL. */
const char *canonical_name(Arena *arena, World *world, const char *name);

/* Whether two ids differ only in that one has a project number that could not be looked up. */
bool canonical_undecided(Arena *arena, const char *a, const char *b);

/* Puts the entries of the record and of Terraform's state under their canonical ids. */
void canonical_rename_owned(World *world);

/* Drops the differences in which both sides name the same objects. */
void canonical_drop_respellings(Arena *arena, World *world, Change *change);
