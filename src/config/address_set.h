/*
 * address_set.h: many addresses, and a quick answer to which of them contain another.
 *
 * "Contain" is as in address_contains. A zeroed set is empty.
 */
#pragma once

#include "base/map.h"

typedef struct AddressSet {
    Map steps;         /* to the AddressSet of what follows that step */
    const void *value; /* of the address that ends here, or NULL */
} AddressSet;

/* `value` is not NULL. An address that is there already keeps the value that it has. */
void address_set_add(Arena *arena, AddressSet *set, const char *address, const void *value);

/* The value of an outermost address that contains `inner`, or NULL. `arena` is for scratch. */
const void *address_set_find(Arena *arena, const AddressSet *set, const char *inner);
