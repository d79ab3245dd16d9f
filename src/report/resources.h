/*
 * resources.h: wanted resources as `render` prints them, for policies and other programs.
 */
#pragma once

#include "resource/resource.h"

/* {resources: [{address, type, id, body, unknown}]}. Secrets are hidden unless `reveal` is set. */
json_t *resources_json(Arena *arena, const Resources *resources, bool reveal);
