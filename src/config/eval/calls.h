/*
 * calls.h: an instance of the GKE module as a Call, and its outputs. call.h has the public part.
 */
#pragma once

#include "config/eval/scope.h"

/* The call, with its arguments evaluated. */
const Call *calls_evaluate(Instance *instance);

/* Says whether this is a call in the middle of working out its arguments or outputs. */
bool calls_is_busy(const Instance *instance);

/* What the resolver gives for all outputs: an object or an unknown. */
const Value *calls_outputs(Instance *instance);

/* One of them, which is missing at `address` if the resolver does not have it. */
const Value *calls_output(Instance *instance, const char *name, const char *address);
