/*
 * types.h: the kinds' descriptors, as config/ asks for them.
 */
#pragma once

#include "config/config.h"

/* For ConfigOptions.describe_type. */
ResourceType render_describe_type(const char *type);
