/*
 * capacity.h: how many nodes the addresses hold, against how many the pools start with and reach.
 */
#pragma once

#include "check/gke/subnets.h"

void check_capacity(Checker *checker, const Subnets *subnets);
