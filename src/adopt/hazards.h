/*
 * hazards.h: what Terraform would harm on taking a cluster back, because importing loses facts.
 */
#pragma once

#include "adopt/handover.h"

typedef enum HazardTime {
    HAZARDS_AHEAD,    /* on adopting: all are warnings */
    HAZARDS_NOW,      /* on releasing: one that costs a pool is an error */
    HAZARDS_ACCEPTED, /* on releasing with -force: only the loss that no plan would show is */
} HazardTime;

/* `wanted` is every resource of the directory, since a pool may be another call's. */
void hazards_report(const Handover *handover, const Resources *wanted, HazardTime time);
