/*
 * expansion.h: `count` and `for_each`: the instances of a block.
 */
#pragma once

#include "config/eval/scope.h"

typedef enum Repetition { REPEAT_ONCE, REPEAT_COUNT, REPEAT_FOR_EACH } Repetition;

struct Expansion {
    Scope *scope;
    const Declaration *declaration;
    const char *address; /* of the block, in its module's instance */
    Repetition repetition;
    const Expr *expr;       /* of count or for_each */
    const Unknown *unknown; /* why the instances cannot be told, or NULL */
    size_t count;
    const Value *each; /* REPEAT_FOR_EACH: a map or an object */
    Instance **instances;
    Instance *placeholder;
    Slot slot;
    Slot *whole; /* the collection that a reference to the block gives */
};

/* Evaluates count or for_each, and reports the block's own faults. */
Expansion *expansion_of(Scope *scope, const Declaration *declaration);

Instance *expansion_instance(Expansion *expansion, size_t position);

/* The instance that an index selects, or NULL. */
Instance *expansion_find(Expansion *expansion, const Value *key);

/* Stands for any instance, where there are none or they are unknown. */
Instance *expansion_placeholder(Expansion *expansion);

/* A scope of the module at `node`, with placeholders for whatever repeats on the way. */
Scope *scope_of_node(Evaluation *evaluation, const Node *node);
