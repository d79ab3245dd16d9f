/*
 * resource.h: the attributes of a resource, data source or bastion. call.h has the public part.
 *
 * An attribute is what the block says, else what follows from that, else what Terraform's state or
 * the resolver says, else missing.
 */
#pragma once

#include "config/eval/scope.h"

const ConfigResource *resource_of(Instance *instance);

/* The value of an argument or of the blocks of one type, as written; NULL if there is none. */
const Value *resource_written(Instance *instance, const char *name);

/* One attribute, which stands at `address`. NULL only if the type is known not to have it. */
const Value *resource_attribute(Instance *instance, const char *name, const char *address);

/* An object of all attributes. An argument with an error is missing there, and not reported. */
const Value *resource_value(Instance *instance, bool ask_resolver);
