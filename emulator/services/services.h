/*
 * services.h: the smaller APIs.
 */
#pragma once

#include "emulator/core/job.h"
#include "emulator/core/route.h"

extern const Service usage_service;
extern const Service hub_service;
extern const Service secret_service;
extern const Service storage_service;

/* For an item of the world: a bucket's name. */
bool bucket_seed(Call *call, const json_t *item);

/* Starts the job under a google.longrunning.Operation in `collection`, and returns that. */
json_t *long_running_start(Call *call, const Job *job, const char *collection);

Handler long_running_get;
