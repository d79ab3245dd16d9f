/*
 * value_move.h: values out of a scratch arena, as in base/move.h. Each takes NULL.
 *
 * Sources are not moved, so no range may point to one in the scratch arena.
 */
#pragma once

#include "base/move.h"
#include "lang/value.h"

const Value *value_move(Move *move, const Value *value);
const Unknown *unknown_move(Move *move, const Unknown *unknown);
