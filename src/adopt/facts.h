/*
 * facts.h: the file of a generated module that holds what differs between instances: the cluster
 * to read, the keys of the random resources, and the literal outputs.
 */
#pragma once

#include "adopt/handover.h"

/* Defines `local.this`, the entry of the instance, and `local.kept`, its random resources. */
const char *facts_file(const Handover *handover, const HandedCalls *block);

/* The keys of the entries that the block's generated module has for other instances. */
Strings facts_of_others(const Handover *handover, const HandedCalls *block);
