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
    IMPACT_INTERRUPTS,  /* evicts Pods, or cuts off connections or access */
    IMPACT_ROLLS_NODES,
    IMPACT_REPLACES,
    IMPACT_DESTROYS,
} Impact;

/* As -max-impact and the JSON plan spell it: "in-place", "rolls-nodes". */
const char *impact_name(Impact impact);
bool impact_parse(const char *name, Impact *impact);

/* Each with a field that has it. */
enum {
    /* When it is sent. */
    FIELD_CREATE_ONLY = 1 << 0,  /* at creation, and it is never compared: name */
    FIELD_AFTER_CREATE = 1 << 1, /* in an update, as a create call cannot: additional Pod ranges */
    FIELD_BETA = 1 << 2,         /* to the v1beta1 API alone: clusterTelemetry */

    /* When the files do not set it. With none of these, it goes off if the record lists it. */
    FIELD_KEEP_IF_UNSET = 1 << 3, /* there is no default to go back to: machineType */
    FIELD_CANNOT_UNSET = 1 << 4,  /* it stays until the object is replaced: accelerators */
    FIELD_OFF_IF_UNSET = 1 << 5,  /* it goes off, whatever the record says: autoscaling.enabled */
    FIELD_ZERO_IS_UNSET = 1 << 6, /* false, 0 and [] count as not set: diskSizeGb */

    /* How it is compared. The record lists each key that the files set in a map. */
    FIELD_MAP = 1 << 7,        /* by key, and a key of someone else's is reported: node labels */
    FIELD_SHARED_MAP = 1 << 8, /* by key, and others' keys are usual: annotations */
    FIELD_WHOLE = 1 << 9,      /* as one value, although it is an object */
    FIELD_SECRET = 1 << 10,    /* and never shown: a Secret's data */
    /* The cloud moves it on, so the record keeps its value to tell an edit from that: version. */
    FIELD_DRIFTS = 1 << 11,
    FIELD_CAN_GO_BACK = 1 << 19, /* and an edit to an older value is sent: a pool's version */

    /* What cannot be changed in place. An edit that is not carried out is reported. */
    FIELD_ONE_WAY = 1 << 12,        /* switching it off replaces: enableFqdnNetworkPolicy */
    FIELD_FIXED = 1 << 13,          /* it is not worth a replacement: a secret's replication */
    FIELD_FIXED_IN_BLOCK = 1 << 14, /* replaces only as its block comes or goes: tpuTopology */

    /* Google does not say what the update disrupts, so `impact` is a guess: desiredFleet. */
    FIELD_GUESSED = 1 << 15,
    /*
     * Requests follow the order of the rows, in which a field comes after what it needs. Switching
     * this one off must come before those: confidentialNodes, before machineType.
     */
    FIELD_OFF_FIRST = 1 << 16,
    FIELD_INHERITED = 1 << 17, /* unless set, it has its parent's value: a pool's private nodes */
    FIELD_IMPLIED = 1 << 18, /* by other settings, so no line asks for it: authorized networks on */
};

/* Whether going from one value to the other is of some sort; see direction.h. NULL is absent. */
typedef bool (*Direction)(const json_t *before, const json_t *after);

/* What a change in one direction disrupts, where that is more than its row's `impact`. */
typedef struct Effect {
    Direction when;
    Impact impact;
    const char *phrase; /* to follow "This plan": "evicts Pods" */
} Effect;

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
    bool (*server_key)(const char *key); /* whether the server adds such keys or items */
    /* Makes a list be owned item by item, as a map is: the member that names an item, or "". */
    const char *key;
    /* Where Terraform's state lists the items that it set, if it leaves the others alone. */
    const char *in_state;
    const char *const *exact; /* members of its items that are unwanted unless they are given */
    Effect effect;
    Direction widens; /* the direction that lets more in, which the plan labels `security` */
} Field;

/* The most specific row that covers `path`, or NULL. A table ends with a row that has no path. */
const Field *field_find(const Field *fields, const char *path);
