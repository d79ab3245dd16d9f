/*
 * state.h: the cloud objects in Terraform's state, under the ids that gkeform gives them.
 */
#pragma once

#include "config/state.h"
#include "resource/world.h"

/*
 * Enters each object of a kind that gkeform knows as held by Terraform. The state does not say
 * which cluster a Kubernetes object is in, so such an entry has its address for an id.
 */
void render_state(Arena *arena, World *world, const TerraformState *state);
