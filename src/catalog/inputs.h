/*
 * inputs.h: what each input, pool key and output means, and which API field it feeds.
 *
 * Names, types and defaults are facts of a release (release.h); these tables add the
 * meaning. Rendering and docs read the same rows, so a plain input is one row and no code.
 */
#pragma once

#include "base/encoding.h"
#include "catalog/variant.h"

/* Who sends a row. The renderer of a named group supplies the condition that its rows share. */
typedef enum InputGroup {
    GROUP_PLAIN, /* the row says it all */
    GROUP_CODE,  /* the renderer's code reads it; `field` is for the docs */
    GROUP_AUTOPROVISIONING,
    GROUP_AUTOMATIC_NODES,
    GROUP_CLUSTER_DNS,
    GROUP_KUBELET,
    GROUP_LOG_SERVICES,
    GROUP_MONITORING,
    GROUP_PRIVATE_ENDPOINT,
    GROUP_RESERVATION,
} InputGroup;

typedef enum InputModes {
    FOR_ALL_MODES,
    FOR_STANDARD,
    FOR_AUTOPILOT,
} InputModes;

/* A condition on another row of the same table. */
typedef struct InputGate {
    const char *name;
    const char *equals; /* as text, such as "SURGE" or "false"; NULL: true, not zero, not empty */
} InputGate;

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): in the order that rows read best */
typedef struct Input {
    const char *name;  /* an attribute of an object input is "input.attribute" */
    const char *field; /* dotted API path, in which a number indexes a list; or NULL */
    Encoding as;
    const char *help; /* one sentence; attributes may go without */

    InputGroup group;
    InputModes modes;      /* two rows may share a name if their modes differ */
    bool only_true;        /* false and zero are left out, as null and empty values always are */
    InputGate when;        /* sent only while this holds */
    const char *resource;  /* the type that `field` belongs to, if not the table's */
    const char *change;    /* for the docs, what changing it does, where `field` does not tell */
    const char *no_effect; /* why it changes nothing in the cloud, if it never does */

    const char *fallback; /* what is sent for null, as the provider does */
    const char *initial;  /* the same, but only to create with: see draft_put_initial */
    const char *unset;    /* a value that means "not set", and so is not sent */
    bool built_in;        /* pool keys: the first pool's value also feeds GKE's default-pool */
} Input;

typedef struct OutputHelp {
    const char *name;
    const char *help;
} OutputHelp;

/* The rows of one module, or of a family that shares its inputs. Both lists end with a zero row. */
typedef struct InputTable {
    const char *resource; /* the Terraform type that most fields belong to */
    const Input *rows;
    const OutputHelp *outputs; /* may be NULL */
} InputTable;

extern const InputTable cluster_inputs; /* root, private, beta, update, safer and Autopilot */
extern const InputTable pool_keys;      /* entries of node_pools and windows_node_pools */

extern const InputTable retired_inputs; /* help for what only old releases have */

/* The table of the variant's family, or NULL. */
const InputTable *inputs_of_variant(const Variant *variant);
/* The table of the entries in which a variant that makes a cluster lists pools. */
const InputTable *inputs_of_pools(const Variant *variant);

/* Whether `row` holds for an Autopilot cluster, or for a Standard one. */
bool input_applies(const Input *row, bool autopilot);

/* The row with this name that applies, or NULL. `table` may be NULL. */
const Input *input_find(const InputTable *table, const char *name, bool autopilot);

/* The help of an output, or NULL. `table` may be NULL. */
const char *output_help(const InputTable *table, const char *name);
