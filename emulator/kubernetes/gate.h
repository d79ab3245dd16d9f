/*
 * gate.h: which cluster a Kubernetes request is for, and whether its endpoint lets it in.
 */
#pragma once

#include "emulator/core/call.h"

/* The cluster's full name; else NULL, with an error or a closed connection. */
const char *gate_enter(Call *call);
