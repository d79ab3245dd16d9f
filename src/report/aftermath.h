/*
 * aftermath.h: the closing text of an apply that did not finish, and the same as an event.
 */
#pragma once

#include "engine/aftermath.h"

/* `command` is "apply" or "destroy". */
const char *aftermath_text(Arena *arena, const Aftermath *aftermath, const char *command);

json_t *aftermath_event(Arena *arena, const Aftermath *aftermath);
