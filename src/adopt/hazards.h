/*
 * hazards.h: what Terraform would harm on taking a cluster back, because importing loses facts.
 */
#pragma once

#include "adopt/handover.h"

typedef enum HazardStage {
    STAGE_ADOPT,          /* on adopting: all are warnings */
    STAGE_RELEASE,        /* on releasing: one that costs a pool is an error */
    STAGE_FORCED_RELEASE, /* on releasing with -force: only a loss that no plan would show is an
                             error */
} HazardStage;

/* `wanted` is every resource of the directory, since a pool may be another call's. */
void hazards_report(const Handover *handover, const Resources *wanted, HazardStage stage);
