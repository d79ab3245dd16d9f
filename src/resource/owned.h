/*
 * owned.h: what the record, or Terraform's state, says about one cloud object.
 */
#pragma once

#include "resource/resource.h"

typedef struct Owned {
    const Kind *kind;
    const char *id;
    const char *address; /* several objects share one while a replacement is under way */

    /* The rest is known only of gkeform's own objects, but for `fields` of rows with `in_state`. */
    const char *version;
    Strings fields;    /* the paths and keys that it set; PATH=VALUE for a default or version */
    Strings sensitive; /* the paths to which it gave a sensitive value */
    json_t *memo;      /* what else its kind must remember, or NULL */
    bool deletion_protection;
    bool abandon;
    bool creating;     /* written before the create call, so the object may be absent or broken */
    bool accepted;     /* with `creating`: Google took that call, so what it made is gkeform's */
    const char *begun; /* with `creating`: when, in RFC 3339; or NULL */
    bool displaced; /* another object has moved to its address, so that one is not its successor */
    bool plain;     /* a cluster or pool that a plain resource declares */
    bool temporary; /* a pool that carries the workloads while another is replaced */

    Strings secrets; /* of Terraform's objects alone: the strings that its state marks sensitive */
    const json_t *attributes; /* likewise: the object as its state has it */
} Owned;

typedef VEC(const Owned *) OwnedList;

/* The entry as the record stores it. */
json_t *owned_to_json(Arena *arena, const Owned *owned);

/* Whether the record would hold the same for both. */
bool owned_equal(const Owned *a, const Owned *b);

/* NULL, with the reason in `problem`, if the entry is damaged or its kind is unknown. */
const Owned *owned_from_json(Arena *arena, const json_t *json, const char **problem);

/* A resource with no settings that names the same object, to read or delete it. */
Resource *owned_resource(Arena *arena, const Owned *owned);
