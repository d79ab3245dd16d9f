/*
 * arguments.h: checks a `module` block against the variables of the module that it calls.
 */
#pragma once

#include "config/load/module.h"

/* Adds an error to `*faults` for each argument that is not expected, and each that is lacking. */
void arguments_check(Arena *arena, Diags **faults, const Declaration *block, const Module *module);

/* ` Did you mean "x"?` among the module's declarations of one kind, or "". */
const char *arguments_suggest(Arena *arena, const Module *module, DeclarationKind kind,
                              const char *name);
