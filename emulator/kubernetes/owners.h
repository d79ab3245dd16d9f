/*
 * owners.h: which manager owns which field of an object, as server-side apply tracks it.
 *
 * A list is one field. The owners are a note on the object.
 */
#pragma once

#include "emulator/core/call.h"

/* Applies a manager's whole intent to `object`. False, with a conflict, if it takes `force`. */
bool owners_apply(Call *call, json_t *object, const json_t *intent, const char *manager,
                  bool force);

/* Gives `manager` the fields in which `object` differs from `old`, which may be NULL. */
void owners_update(Call *call, json_t *object, const json_t *old, const char *manager);

/* The owners as `metadata.managedFields`. */
json_t *owners_show(Call *call, const json_t *object);
