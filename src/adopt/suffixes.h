/*
 * suffixes.h: the random resources that Terraform's state needs so that upstream's module arrives
 * at the names that are live. They cannot be imported, so a filter writes them into the state.
 *
 * Between the two they are kept as a JSON array of resources, in the state's own format.
 */
#pragma once

#include "adopt/handover.h"

#define SUFFIXES_FILE "gkeform-suffixes.json"

/* Those that the state lacks, or has with another suffix or other keepers. */
json_t *suffixes_needed(const Handover *handover);
