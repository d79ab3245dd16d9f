/*
 * named.h: the values of variables, locals and outputs.
 */
#pragma once

#include "config/eval/scope.h"

/* A variable is converted and validated, and an output held to its preconditions. */
const Value *named_value(Scope *scope, const Declaration *declaration);
