/*
 * rendered_move.h: what a renderer made, out of its scratch arena, as in base/move.h.
 */
#pragma once

#include "base/move.h"
#include "render/render.h"

const Rendered *rendered_move(Move *move, const Rendered *rendered);
