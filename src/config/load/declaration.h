/*
 * declaration.h: one block read into a Declaration, and override blocks merged into it.
 *
 * What is wrong goes to the declaration's own `faults`, to be reported if it is ever used.
 */
#pragma once

#include "config/load/module.h"

/* Returns the declaration that a block starts, unread; NULL for a block that declares nothing. */
Declaration *declaration_new(Arena *arena, const Block *block);

/* Reads the block that first declares it, or merges in one from an override file. */
void declaration_read(Arena *arena, Declaration *declaration, const Block *block, bool is_override);

/* Returns the list at `*faults`, made if there is none. */
Diags *faults_of(Arena *arena, Diags **faults);

/* Evaluates a constant argument as a primitive `type`. NULL if it is absent, null or wrong. */
const Value *constant_argument(Arena *arena, Diags *diags, const Body *body, const char *name,
                               const Type *type);

/* The constant string in an argument, or NULL, without any report. */
const char *constant_text(Arena *arena, const Body *body, const char *name);
