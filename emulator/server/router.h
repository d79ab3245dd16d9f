/*
 * router.h: takes a call to its handler, past the checks that every API shares.
 */
#pragma once

#include "emulator/core/route.h"

/* Finds the route, so that the call knows its dialect and whether it writes. NULL for none. */
const Route *router_match(Call *call, const Service **service);

/* Carries the call out and sets its reply. */
void router_handle(Call *call, const Service *service, const Route *route);
