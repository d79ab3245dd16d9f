/*
 * instance.h: what a reference to one instance of a module or a resource gives.
 */
#pragma once

#include "config/eval/scope.h"

/* An output or an attribute, after -set. NULL only if it is certain that there is none. */
const Value *instance_attribute(Instance *instance, const char *name);

/* An object of them all, which is open unless every one can be listed. */
const Value *instance_value(Instance *instance);
