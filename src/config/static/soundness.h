/*
 * soundness.h: the checks that Terraform makes before it evaluates anything.
 */
#pragma once

#include "config/load/loaded.h"

/*
 * Reports every reference to what is not declared and every cycle, in taken branches or not, moves
 * that contradict the files, and a `required_version` that is too new.
 */
void soundness_check(Arena *arena, Diags *diags, const Config *config);
