/*
 * gke.h: the GKE API, v1 and v1beta1.
 *
 * Clusters are stored as v1beta1 has them, but without their pools, which are objects of their own.
 * What follows from other objects, such as a status or a node count, is added when one is read.
 */
#pragma once

#include "emulator/core/job.h"
#include "emulator/core/route.h"

extern const Service gke_service;

/* Starts the job, and returns its operation. `running` may be NULL. */
json_t *gke_operation_start(Call *call, const Job *job, json_t **running);

/* For items of the world: {project, location, cluster}. */
bool cluster_seed(Call *call, const json_t *item);
bool cluster_assume_for(Call *call, const json_t *item);
