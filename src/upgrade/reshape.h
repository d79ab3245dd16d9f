/*
 * reshape.h: carries out an action on the text of an argument's value.
 *
 * Lists and objects that are written out are edited in place. Anything else, such as a variable, is
 * wrapped in an expression that gives the new value.
 */
#pragma once

#include "upgrade/block_text.h"

/* Makes the edits, for the caller to commit. Returns whether it wrapped something. */
bool reshape(BlockText *draft, const MigrationRule *rule, const RuleAction *action,
             const Expr *value);
