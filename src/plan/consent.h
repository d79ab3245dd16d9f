/*
 * consent.h: updates that an apply refuses until their rule is ignored.
 */
#pragma once

#include "plan/plan.h"

/*
 * Reports, with `severity`, access that widens only because a line is gone, what an update takes
 * from an object that is not ours, and a successor that has no room for the old pool's nodes.
 */
void plan_check_consent(Diags *diags, const Plan *plan, Severity severity);
