/*
 * bind.h: a call's evaluated arguments become the typed inputs of the newest release.
 *
 * The arguments are checked against the call's own release and then migrated in memory, so that
 * later layers know one release only. Whatever is reported here becomes a failed unknown, and the
 * rest of the call stays usable.
 */
#pragma once

#include "base/diag.h"
#include "catalog/release.h"

/* An argument of the module block, other than source, version, count and their like. */
typedef struct BindArgument {
    const char *name;
    const Value *value;
    Range name_range;
} BindArgument;

typedef struct BindRequest {
    const char *variant;   /* "root", or the folder under modules/ */
    const char *version;   /* the constraint, or NULL */
    const char *ref;       /* the ?ref= of a git source, or NULL */
    const char *installed; /* the version in .terraform/modules/modules.json, or NULL */
    Range range;           /* the block's header */
    Range version_range;   /* `version`, else `source` */
    const BindArgument *arguments;
    size_t count;
} BindRequest;

/* An input, or one key of one pool. */
typedef struct Setting {
    const char *name;
    const Value *value;   /* of the declared type, and never NULL: the default if not given */
    const Value *written; /* the user's value before conversion and migration, or NULL */
    Range range;          /* of the user's value; else of the pool, or of the call's header */
    bool given;           /* the user wrote it, under this name or an older one; maybe as null */
    bool pinned;          /* not given: a migration supplied what the call's own release did */
    /* The call's own release never sent it. Create with it, but neither compare nor update. */
    bool unsent;
    /* Why the user must decide, as a sentence, or NULL. A plan leaves the live field as it is. */
    const char *undecided;
} Setting;

/* An entry of `node_pools` or `windows_node_pools`. */
typedef struct BoundPool {
    const char *input; /* which of the two */
    size_t index;      /* in that list */
    const char *name;  /* NULL if unknown */
    Range range;
    /*
     * One for each of `newest->pool_keys`, in that order, as a bool, number or string. A key is
     * present, in upstream's sense, if `given` or `pinned`. A derived default is null here.
     */
    const Setting *keys;
    size_t key_count;
} BoundPool;

typedef enum IgnoredKind {
    IGNORED_POOL_KEY,  /* the call's own release does not read it */
    IGNORED_ATTRIBUTE, /* the input's type lacks it, so Terraform drops it */
    IGNORED_INPUT,     /* unknown to the catalog, in a call of a newer release */
    IGNORED_ARGUMENT,  /* an input that the call's release ignored, or whose feature is gone */
} IgnoredKind;

/* Something the user wrote that reaches no Setting. Bind warns of IGNORED_INPUT alone. */
typedef struct Ignored {
    IgnoredKind kind;
    const char *input;
    const char *path; /* to the object that holds it: "node_pools[1]", "cluster_autoscaling" */
    const char *name; /* the key or attribute */
    const Value *value;
    Range range;         /* of the key */
    const char *reason;  /* which variant or release does read it, as a sentence; else NULL */
    const char *similar; /* a name that would be read and is spelt much alike, or NULL */
} Ignored;

typedef struct Bound {
    const Variant *variant; /* that of `newest` */
    const Release *own;     /* what the call resolves to */
    const Release *newest;  /* to which the settings belong; `own` if the variant was removed */
    Range range;
    bool newer; /* the call asks for a release after the catalog's last */
    /* It sets an input that only that newer release can know, so it must not be applied. */
    bool incomplete;
    bool failed;           /* an error was reported */
    const Setting *inputs; /* one for each of `newest->inputs`, in that order */
    size_t input_count;
    /* Linux pools, then Windows pools. An unknown list or entry gives none: see `pools_unknown`. */
    const BoundPool *pools;
    size_t pool_count;
    const Unknown *pools_unknown; /* why some pools could not be listed, or NULL */
    const Ignored *ignored;
    size_t ignored_count;
} Bound;

/*
 * The release that the call means: the installed one if the constraint admits it, else the highest
 * admitted. Sets `*newer`, with a warning, if that is after the catalog's last. Reports and returns
 * NULL if there is none.
 */
const Release *bind_resolve(Catalog *catalog, Diags *diags, const BindRequest *request,
                            bool *newer);

/* Returns NULL only if bind_resolve does. */
const Bound *bind_call(Arena *arena, Diags *diags, Catalog *catalog, const BindRequest *request);

/* NULL if the variant has no such input or key. */
const Setting *bound_input(const Bound *bound, const char *name);
const Setting *bound_pool_key(const BoundPool *pool, const char *name);
/* Whether the call's own release had `attribute` in the object, or objects, of that input. */
bool bound_has_attribute(const Bound *bound, const char *input, const char *attribute);
