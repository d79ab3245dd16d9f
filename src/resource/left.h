/*
 * left.h: saying what a change leaves as it is.
 */
#pragma once

#include "resource/change.h"

/* Adds the warnings to the change's notices, once its action is decided. */
void change_report_left(Arena *arena, Change *change);
