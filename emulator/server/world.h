/*
 * world.h: what exists before any request, in the format that docs/emulator.md describes.
 */
#pragma once

#include "emulator/core/call.h"

/* Takes over the settings and makes the objects. False, with an error in the call, for bad ones. */
bool world_add(Call *call, json_t *world);
