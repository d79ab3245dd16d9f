/*
 * rejoin.h: waiting for what an earlier run left running, so that the plan starts from rest.
 */
#pragma once

#include "engine/task.h"

/*
 * Waits for the record's operations, and for any on a cluster or pool whose create was sent just
 * before a run died. One that fails is a warning: the plan shows what is left to do.
 */
bool rejoin_operations(Engine *engine, Diags *diags);
