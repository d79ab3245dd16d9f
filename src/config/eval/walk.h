/*
 * walk.h: all instances of some blocks, through every module that holds one.
 *
 * Only those modules are expanded, so the others can raise no error.
 */
#pragma once

#include "config/eval/scope.h"

typedef VEC(Instance *) Instances;

/* Says whether the block `declaration` of the module at `node` is one that is sought. */
typedef bool Sought(const Node *node, const Declaration *declaration, const void *context);

/* `context` is handed to `sought`. `with_absent` adds a placeholder where there is no instance. */
Instances walk_instances(Evaluation *evaluation, Sought *sought, const void *context,
                         bool with_absent);

/* The instances of the GKE module, whose arguments it leaves alone. */
Instances walk_calls(Evaluation *evaluation, bool with_absent);
