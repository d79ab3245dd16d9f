/*
 * removed_blocks.h: the blocks of a generated module that tell Terraform what to do with each
 * resource that upstream's module had: forget it, or keep it as it is.
 */
#pragma once

#include "adopt/handover.h"

/*
 * The blocks for the resources directly in `prefix`, which is "" or "module.gke." within each call.
 * Those of `earlier`, the generated module that is there, if any, stay. Other modules inside the
 * call are forgotten whole, except `nested`, which has a module of its own; it may be NULL.
 */
const char *removed_blocks_text(const Handover *handover, const ChosenCalls *block,
                                const char *prefix, const char *nested, const Module *earlier);
