/*
 * bastion.h: a `bastion` block becomes a VM beside a cluster, and all that the VM needs.
 */
#pragma once

#include "render/renderer.h"

Renderer render_bastion;
