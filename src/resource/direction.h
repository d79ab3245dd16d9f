/*
 * direction.h: the usual tests for a row's `widens` and `effect`. Either value may be NULL.
 */
#pragma once

#include "resource/field.h"

/* From false, empty, absent or "..._DISABLED" to anything else, and the reverse. */
bool turns_on(const json_t *before, const json_t *after);
bool turns_off(const json_t *before, const json_t *after);

/* A value that was there is changed or gone. */
bool loses_value(const json_t *before, const json_t *after);

/* In any direction. */
bool changes_at_all(const json_t *before, const json_t *after);

/* A list has an item that it did not have, and the reverse. */
bool gains_item(const json_t *before, const json_t *after);
bool loses_item(const json_t *before, const json_t *after);

/*
 * A list of address ranges covers an address that it did not cover, and the reverse. An item is a
 * range, or an object with one at `cidrBlock`.
 */
bool gains_addresses(const json_t *before, const json_t *after);
bool loses_addresses(const json_t *before, const json_t *after);

/* The usual effects: `.effect = CUTS_ACCESS(turns_off)`. */
#define CUTS_ACCESS(when)                          \
    {                                              \
        when, IMPACT_INTERRUPTS, "cuts off access" \
    }
#define CUTS_CONNECTIONS(when)                         \
    {                                                  \
        when, IMPACT_INTERRUPTS, "may cut connections" \
    }
