/*
 * handover.h: see handover.c.
 */
#pragma once

#include "plan/planner.h"

void planner_hand_over(Planner *planner);
