/*
 * left.h: saying what a change leaves as it is.
 */
#pragma once

#include "resource/change.h"

/* The rule of the warning. */
const char *left_rule(WhyLeft why);

/* Whether the difference remains after the change, which a replacement mostly ends. */
bool left_stays(const Change *change, const LeftDifference *left);

/* Whether the change leaves something as it is for that reason. */
bool change_leaves(const Change *change, WhyLeft why);

/* Whether it leaves the cloud at odds with the files, for any reason. */
bool change_leaves_mismatch(const Change *change);

/* Adds the warnings to the change's notices, once its action is decided. */
void change_report_left(Arena *arena, Change *change);
