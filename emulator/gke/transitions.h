#pragma once

#include "emulator/gke/cluster.h"

/* Whether an update may take the cluster or pool from `before` to what it is now. */
bool cluster_may_become(Call *call, const Cluster *cluster, const json_t *before);
bool pool_may_become(Call *call, const json_t *pool, const json_t *before);
