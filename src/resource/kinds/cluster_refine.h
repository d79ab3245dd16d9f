/*
 * cluster_refine.h: the parts of a cluster's comparison that have files of their own.
 */
#pragma once

#include "resource/change.h"

/* Decides whether a new datapath is a migration, and refuses one that GKE would. */
void cluster_refine_datapath(Arena *arena, Change *change);

/* Notes what the cluster's update does to its pools, once those are decided. */
void cluster_note_side_effects(Arena *arena, Change *change);
