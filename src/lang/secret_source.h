/*
 * secret_source.h: keeps the lines on which a sensitive value was written out of messages.
 */
#pragma once

#include "lang/value.h"

/* Marks as secret the place of `value`, and of each part of it, wherever that came from. */
void value_mark_source(const Value *value);
