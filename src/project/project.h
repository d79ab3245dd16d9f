/*
 * project.h: a directory loaded as the command line asks, once for a whole command.
 *
 * wanted.h then evaluates and renders it as often as needed.
 */
#pragma once

#include "catalog/release.h"
#include "cli/run.h"
#include "config/call.h"
#include "config/config.h"
#include "resource/world.h"

/* Returns a data source's attributes as in Resolver, or NULL if it is not one that can be read. */
typedef const Value *DataSourceReader(void *context, Arena *arena, World *world,
                                      const ConfigResource *source);

typedef struct Project {
    const Config *config;
    Catalog *catalog;
    Strings ignored; /* the values of -ignore */

    /* From -state or the local file; an online command may put a backend's here. May be NULL. */
    const TerraformState *state;

    /* Set by online commands. */
    DataSourceReader *read_data_source;
    const char *(*access_token)(void *context); /* may return NULL */
    void *data_source_context;                  /* for both */
} Project;

/* What the flags and the environment say about loading `dir`, which is NULL for ".". */
ConfigOptions project_options(Arena *arena, const Run *run, const char *dir);

/* Returns NULL after an error. A directory with no configuration files is none. */
Project *project_load(Arena *arena, Diags *diags, const Run *run, const ConfigOptions *options);

/* Loads the working directory into the run's arena, and refuses one with no configuration. */
Project *project_open(Run *run);
