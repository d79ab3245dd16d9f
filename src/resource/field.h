/*
 * field.h: how an API field is compared and changed, whichever input feeds it.
 */
#pragma once

#include "base/json.h"

/* In rising order. */
typedef enum Impact {
    IMPACT_NONE,
    IMPACT_IN_PLACE,
    IMPACT_RESTARTS_CONTROL_PLANE,
    IMPACT_MOVES_NODES, /* adds or removes nodes */
    IMPACT_ROLLS_NODES,
    IMPACT_REPLACES,
    IMPACT_DESTROYS,
} Impact;

/* "none", "in-place", "restarts-control-plane", "resizes", "rolls-nodes", "replaces", "destroys" */
const char *impact_name(Impact impact);
bool impact_parse(const char *name, Impact *impact);

enum {
    FIELD_CREATE_ONLY = 1 << 0,  /* sent when the object is made, and never compared */
    FIELD_AFTER_CREATE = 1 << 1, /* the create call cannot carry it, so an update follows */
    FIELD_STICKS = 1 << 2,       /* no longer setting it leaves it as it is */
    FIELD_FILLED = 1 << 3,       /* false, 0 and [] ask for the server's choice */
    FIELD_MAP = 1 << 4,          /* a map that holds the user's keys, and no others */
    FIELD_WHOLE = 1 << 5,        /* compared and sent as one value */
    FIELD_ONE_WAY = 1 << 6,      /* can be switched on in place, but not off */
    FIELD_KEYS = 1 << 7,         /* a map in which others may have keys too */
    FIELD_SECRET = 1 << 8,       /* never shown, wherever its value came from */
    FIELD_ENFORCED = 1 << 9,     /* absent from the body means off, whatever the record says */
    FIELD_BLOCK = 1 << 10,       /* replaces only when the object around it comes or goes */
    FIELD_BETA = 1 << 11,        /* only the v1beta1 API has it */
    FIELD_KEPT = 1 << 12,        /* no longer setting it, or its unit, leaves it, with a warning */
    FIELD_LENDS = 1 << 13,       /* a foreign key is the user's while the record lists it */
};

typedef struct Field {
    const char *path; /* the row covers all below it that has no row of its own */
    Impact impact;
    const char *update; /* the request member that carries it, or ":verb" for a call of its own */
    const char *unit;   /* the part of the object that is sent; NULL is `path` */
    uint64_t flags;
    const char *off;     /* JSON for "not set", where that is not the zero value */
    const char *absent;  /* JSON for what the server means by leaving it out, likewise */
    const char *live_at; /* where the server reports it, if not at `path` */
    bool (*same)(const json_t *wanted, const json_t *live); /* either may be NULL */
    bool (*foreign)(const char *key); /* map keys and list items that the server adds */
    const char *key;                  /* the member of a list item that `foreign` judges */
    const char *const *exact; /* members of its items that are unwanted unless they are given */
} Field;

/* The most specific row that covers `path`, or NULL. A table ends with a row that has no path. */
const Field *field_find(const Field *fields, const char *path);
