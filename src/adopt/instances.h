/*
 * instances.h: the file of a generated module that holds what differs between instances: the
 * cluster to read, the keys of the random resources, and the literal outputs.
 */
#pragma once

#include "adopt/handover.h"

/* Defines `local.this`, the entry of the instance, and `local.kept`, its random resources. */
const char *instances_file(const Handover *handover, const ChosenCalls *block);

/* The keys of the entries in the generated module that belong to none of the block's instances. */
Strings instances_of_other_workspaces(const Handover *handover, const ChosenCalls *block);
