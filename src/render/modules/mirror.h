/*
 * mirror.h: what the gke-* modules share. Their inputs are objects that mirror the provider's
 * blocks, so nearly every attribute is a row of a table.
 */
#pragma once

#include "render/draft.h"

/*
 * Puts the plain rows, but for those of node_config, from the members of `scope`. As in the
 * provider, an attribute's default holds only where its object is given.
 */
void mirror_put_rows(Draft draft, const InputTable *table, Term *scope);

/* Puts the `node_config` of `scope` at `holder`: "config" in a pool, "nodeConfig" in a cluster. */
void mirror_put_node_config(Draft draft, Term *scope, const char *holder);

/* Renders a pool of `cluster`. The members of `scope` are those of gke-node-pool's inputs. */
Resource *mirror_render_pool(Render *render, const char *address, Term *scope, Term *cluster);

/* States the outputs of gke-standard-cluster and gke-autopilot-cluster. */
void mirror_state_cluster(Render *render, const Resource *cluster, Term *id);

/* An input, else what the provider's block has under one of `names`; else it is missing. */
Term *mirror_setting(Render *render, const char *input, const char *const *names);

/*
 * `location`, else the provider's region, else its zone. The zone comes first where the record
 * holds that cluster or one of its pools there, as a move would replace them.
 */
Term *mirror_location(Render *render, Term *project, Term *cluster);

/* True if the object is given, else null. Putting it does not count its attributes as read. */
Term *mirror_presence(Term *object);
