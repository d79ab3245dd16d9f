/*
 * contents.h: what Google or Kubernetes deletes together with an object, whoever made it.
 *
 * A kind lists it all in its `contents` hook. The plan shows what it does not already list by
 * address, and that part needs -allow-destroy.
 */
#pragma once

#include "resource/world.h"

typedef struct Content {
    /* NULL for what comes and goes, or cannot be listed: that is shown, and needs no consent. */
    const char *id;
    const char *title; /* `NAT "egress"` */
} Content;

typedef VEC(Content) Contents;

/*
 * Whether consent to delete such an object covers all that is in it, as for a cluster. It does not
 * for a router, whose deletion needs none, or for an API, which a whole project shares.
 */
bool contents_are_expected(const Kind *kind);

/* Adds each item of `list`, by its `name`, with the id `collection`/NAME. */
void contents_add_named(Arena *arena, Contents *contents, const char *collection, const char *noun,
                        const json_t *list);

/* The titles of the first `most`, and then "N more". */
Strings contents_titles(Arena *arena, const Contents *contents, size_t most);

/* Whether any has that id. */
bool contents_have(const Contents *contents, const char *id);
