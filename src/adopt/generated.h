/*
 * generated.h: the module that takes upstream's place for Terraform while gkeform has the cluster.
 *
 * It has the same variables and outputs, makes Terraform forget the cloud resources, and keeps the
 * random ones, which could never be imported again. Other workspaces may use the same files, so
 * the entries for their instances are kept when the files are written again.
 */
#pragma once

#include "adopt/handover.h"
#include "lang/syntax/edit.h"

/* The folder, within a generated module, that stands for a safer variant's own call. */
#define GENERATED_INNER "gke"

/*
 * Adds the files that differ from what is there. `inner` is the module in GENERATED_INNER, if the
 * block has been adopted and has one. Reports instances that cannot be told apart.
 */
void generated_write(const Handover *handover, const ChosenCalls *block, const Module *inner,
                     FileChanges *changes);

/* Adds the removal of those files. Warns if they also serve other workspaces' instances. */
void generated_remove(const Handover *handover, const ChosenCalls *block, const Module *inner,
                      FileChanges *changes);
