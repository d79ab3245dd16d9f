/*
 * faults.h: failures on request, as docs/emulator.md lists them. A NULL fault does nothing.
 */
#pragma once

#include "emulator/core/route.h"

/* How the server is to send a reply's bytes. */
typedef struct Delivery {
    size_t promised; /* the length to announce, which a fault may make larger than the reply */
    bool padded;     /* fill up to that length, instead of hanging up short of it */
} Delivery;

/* Adds a fault, or refuses it and returns false. */
bool fault_add(Call *call, json_t *fault);

/* Counts the call against every fault, and returns the one that hits it, or NULL. */
json_t *fault_for(Call *call);

/* Whether the request is still to be carried out. If not, sets the reply. */
bool fault_admits(Call *call, const json_t *fault);

/* What a fault does to the reply before it is printed, and after. */
void fault_corrupt_json(Call *call, const json_t *fault);
Delivery fault_corrupt_bytes(Call *call, const json_t *fault);
