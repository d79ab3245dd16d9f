/*
 * reference.h: gives names their values, for the evaluator.
 *
 * It evaluates no more than a reference takes: one attribute of one instance where it can.
 */
#pragma once

#include "lang/eval/eval.h"

/* The context is a Scope. */
Resolve reference_resolve;
