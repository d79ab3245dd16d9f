/*
 * input.h: how the rules of this folder read the call under check.
 */
#pragma once

#include "check/declarer.h"
#include "check/finding.h"
#include "check/remedy.h"

/* An input, under its name in the newest release. Never NULL: the variant may lack the input. */
const Fact *fact_input(const Checker *checker, const char *name);

const Call *checked_call(const Checker *checker);
const Bound *checked_bound(const Checker *checker);
