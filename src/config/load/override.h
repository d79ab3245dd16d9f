/*
 * override.h: a block of an override file laid over the block that it names.
 */
#pragma once

#include "base/diag.h"
#include "lang/syntax/syntax.h"

/*
 * Arguments replace their namesakes, and nested blocks replace all blocks of their type; only
 * `lifecycle` is merged argument by argument. Reports what cannot be overridden.
 */
const Body *override_merge(Arena *arena, Diags *diags, const Body *base, const Body *override);
