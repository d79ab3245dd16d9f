/*
 * sets.h: the values that -set ADDRESS=EXPR supplies, which come before anything else that is
 * known.
 */
#pragma once

#include "config/config.h"
#include "config/load/tree.h"

/* An address that is set, or that leads to one. */
typedef struct SetValue {
    const Value *value; /* NULL if only parts of it are set */
    Map parts;          /* an attribute's name or a key to its SetValue */
} SetValue;

/* Maps each address, and each that leads to it, to its SetValue. */
Map sets_parse(Arena *arena, Diags *diags, const ConfigOptions *options, const Node *root);

/* The value set for exactly `address`, or NULL. */
const Value *sets_exact(const Map *sets, const char *address);

/* Returns `value`, which stands at `address`, with the parts that are set replaced. */
const Value *sets_overlay(Arena *arena, const Map *sets, const char *address, const Value *value);
