/*
 * plain.h: what stands in the way when plain resources change hands. No I/O.
 *
 * Their blocks are not edited: Terraform reads one while it is in a .tf file, and does not read
 * one in a .gkeform file.
 */
#pragma once

#include "adopt/handover.h"
#include "plan/plan.h"

/* Refuses what Terraform would go on managing. `terraform_runs`: there are signs that it does. */
void plain_check_adopt(const Handover *handover, const World *world, const Changes *changes,
                       bool terraform_runs);

/* Reports the clusters and pools that Terraform would replace after importing them. */
void plain_check_release(const Handover *handover, const Changes *changes, bool forced);
