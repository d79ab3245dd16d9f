/*
 * scopes.h: the OAuth scopes of nodes.
 */
#pragma once

#include "render/term.h"

/* What GKE gives nodes that name none. */
Term *scopes_of_gke(Arena *arena);

/* A list with gcloud's short names, such as "storage-ro", spelt out, and without repeats. */
Term *scopes_in_full(Term *scopes);
