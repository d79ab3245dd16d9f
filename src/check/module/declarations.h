/*
 * declarations.h: rules about the blocks around the calls.
 */
#pragma once

#include "check/checker.h"

/* Looks at the whole directory, once. */
void check_resource_types(Diags *diags, const Config *config);
