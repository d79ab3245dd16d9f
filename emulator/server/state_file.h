/*
 * state_file.h: the cloud as the -state file holds it, with all secrets sealed.
 *
 * Where they cannot be sealed or opened, the secrets alone are lost, as if someone had deleted
 * them.
 */
#pragma once

#include "emulator/core/cloud.h"

const char *state_file_text(Arena *arena, const Cloud *cloud);

/* False if `state`, which this changes, is not such a file's content. */
bool state_file_restore(Cloud *cloud, json_t *state);
