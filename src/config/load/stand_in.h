/*
 * stand_in.h: outlines of the public modules that usually feed a call, for when they are not
 * installed.
 *
 * Each is a small Terraform module under data/stand-ins/. It has the real module's resource
 * addresses, so that Terraform's state fills in the rest, and only the outputs that follow from the
 * arguments. An error inside one is never reported: the output is then missing.
 */
#pragma once

#include "config/load/module.h"
#include "config/load/origin.h"

/* Returns the outline for a source, or NULL. `cache` keeps those that were already parsed. */
const Module *stand_in_find(Arena *arena, Map *cache, const ModuleOrigin *origin,
                            const char *version);
