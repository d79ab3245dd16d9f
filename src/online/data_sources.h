/*
 * data_sources.h: the data sources that online commands read for themselves.
 */
#pragma once

#include "project/project.h"

/* A DataSourceReader whose context is the Online. It notes there why a source cannot be read. */
const Value *data_source_read(void *context, Arena *arena, World *world,
                              const ConfigResource *source);

/* The access token that a data source gives out, with the same context; NULL if there is none. */
const char *data_source_token(void *context);
