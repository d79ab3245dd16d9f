/*
 * address_step.h: the steps of a Terraform address, and whether one address lies within another.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* A name between dots, with the key that follows it. */
typedef struct AddressStep {
    const char *name;
    size_t name_length;
    const char *key; /* with its brackets, or NULL */
    size_t key_length;
    const char *rest; /* the next step, or "" */
} AddressStep;

/* Splits the first step off an address. */
AddressStep address_step(const char *address);

/*
 * Says whether `inner` is `outer` or lies within it. A step of `outer` that has no key stands for
 * all instances, so module.a.module.b contains module.a[0].module.b["x"].random_id.name.
 */
bool address_contains(const char *outer, const char *inner);
