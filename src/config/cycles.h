/*
 * cycles.h: the checks that Terraform makes on references before it evaluates anything.
 */
#pragma once

#include "config/tree.h"

/* Reports every reference to what is not declared, and every cycle, in taken branches or not. */
void cycles_check(Arena *arena, Diags *diags, const Tree *tree);
