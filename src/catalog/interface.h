/*
 * interface.h: checks a call's arguments by one release's interface, as Terraform would.
 */
#pragma once

#include "catalog/bind.h"

typedef VEC(BindArgument) BindArguments;
typedef VEC(Ignored) IgnoredList;

typedef struct InterfaceCheck {
    /* Set by the caller. */
    Arena *arena;
    Diags *diags;
    Catalog *catalog;
    const Release *release;
    bool newer; /* the call is of a later release, so an unknown input is only a warning */

    /* Unconverted, without what the release ignores; a refused value is a failed unknown. */
    BindArguments arguments;
    IgnoredList ignored;
} InterfaceCheck;

/* `header` is where a missing argument is reported. */
void interface_check(InterfaceCheck *check, const BindArgument *arguments, size_t count,
                     Range header);

/* A pool key's value as the module reads it, by way of a string. NULL if it does not fit. */
const Value *pool_key_convert(Arena *arena, const ReleasePoolKey *key, const Value *value);
