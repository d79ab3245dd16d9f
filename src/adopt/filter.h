/*
 * filter.h: Terraform's state as text, with the resources of suffixes.h written into it.
 */
#pragma once

#include "base/diag.h"
#include "base/json.h"

/*
 * Raises the serial, and keeps every other value to its last digit. NULL after an error. With no
 * state it starts one under `lineage`, which Terraform will not push over a state that does exist.
 */
const char *filter_state(Arena *arena, Diags *diags, Bytes state, const json_t *suffixes,
                         const char *lineage);
