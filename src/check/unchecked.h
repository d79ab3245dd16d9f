/*
 * unchecked.h: the list of what no rule could be held against, and what would supply it.
 */
#pragma once

#include "check/checker.h"

void unchecked_add(Checker *checker, const char *input, const char *reason, const char *remedy);

/* Adds `input` as waiting for an unknown. One that failed has had its error. */
void unchecked_add_unknown(Checker *checker, const char *input, const Unknown *why);

/* Adds each argument of the call that is not wholly known, and its count or for_each. */
void unchecked_add_arguments(Checker *checker);

/* Adds each call whose count or for_each leaves it no instance. */
void unchecked_add_absent_calls(Arena *arena, Evaluation *evaluation, CheckResult *result);
