/*
 * outputs.h: the outputs of a generated module, with upstream's names, values and types.
 *
 * Those of a cluster are read from a data source, so that they follow what gkeform applies. Under
 * depends_on they are literals, like those of the other modules: Terraform would put off reading a
 * data source whenever the dependency has a change pending, and replace whatever uses the endpoint.
 */
#pragma once

#include "adopt/handover.h"

/* Whether the block's outputs come from a data source. */
bool outputs_are_read(const ChosenCalls *block);

/* The text of outputs.tf. It takes literals from `local.this.outputs`. */
const char *outputs_file(const Handover *handover, const ChosenCalls *block);

/* Adds a `NAME = VALUE` line for each literal of one call of the block. */
void outputs_add_literals(Buf *out, const Handover *handover, const ChosenCalls *block,
                          const ChosenCall *chosen, const char *indent);
