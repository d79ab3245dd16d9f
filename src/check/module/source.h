/*
 * source.h: mistakes in what a caller hands to a module that is read from its source, such as a
 * fork.
 */
#pragma once

#include "check/checker.h"

/* For a checker whose declarer is a cluster's block, with all the pools of that cluster. */
void check_source_module(Checker *checker);
