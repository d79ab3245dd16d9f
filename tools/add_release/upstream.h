/*
 * upstream.h: reads one of upstream's modules into the table. What needs a maintainer's eye becomes
 * a warning.
 */
#pragma once

#include "config/load/module.h"
#include "tools/add_release/table.h"

typedef struct Reader {
    Arena *arena;
    Diags *diags;
    Table *table;
    uint64_t variant; /* the one being read */
} Reader;

/* interface.c: inputs with their limits, outputs and providers. */
void read_interface(const Reader *reader, const Module *module);
/* pool_keys.c: the keys that it reads from a pool, and those that rename one. */
void read_pool_keys(const Reader *reader, const Module *module);

/* The value of an expression without references or functions, else NULL. */
const Value *constant_of(Arena *arena, const Expr *expr);
const char *json_of(Arena *arena, const Value *value);
bool is_call(const Expr *expr, const char *function, size_t least_arguments);
