/*
 * mixup.h: signs that a plan was made with another environment's variables.
 */
#pragma once

#include "plan/plan.h"

/* What the files name in place of a recorded object that the plan deletes or leaves behind. */
typedef enum Instead {
    INSTEAD_NOTHING,
    INSTEAD_OTHER_CLUSTER,
    INSTEAD_OTHER_PROJECT,
    INSTEAD_UNKNOWN_NUMBER, /* perhaps the object itself, under a project number */
} Instead;

typedef struct Mixup Mixup;

const Mixup *mixup_prepare(Arena *arena, const Plan *plan);

/* When a cluster goes to another project, it answers for all else that goes. */
Instead mixup_of(const Mixup *mixup, const Change *change);
