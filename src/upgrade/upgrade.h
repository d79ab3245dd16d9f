/*
 * upgrade.h: moves the calls in some directories to a later release, as new text for their files
 * and a list of what a person should know. Nothing here touches the disk.
 */
#pragma once

#include "base/json.h"
#include "catalog/migrate.h"
#include "config/call.h"
#include "config/config.h"
#include "lang/syntax/edit.h"

/* A root directory with one set of values for its variables. */
typedef struct UpgradeRoot {
    const char *dir;      /* NULL for the working directory */
    const char *var_file; /* not NULL: a guess at another environment, dropped if it has errors */
    const Config *config; /* may be NULL with a `var_file` */
    const TerraformState *state;
    /* It shares a file with an earlier root: its calls there count, and its others stay. */
    bool shares_only;
} UpgradeRoot;

typedef VEC(UpgradeRoot) UpgradeRoots;

typedef struct UpgradeRequest {
    Catalog *catalog;
    const Version *to;   /* NULL: the newest release, or with `from` the one that each call names */
    const Version *from; /* not NULL: what the arguments were written for, despite `version` */
    UpgradeRoots roots;
    const char *call;   /* not NULL: only the blocks of this call, or of calls inside this module */
    Diags *passed_over; /* not NULL: takes the errors of a root, and the others carry on */
} UpgradeRequest;

typedef enum FindingKind {
    FINDING_MANUAL,     /* a person must decide or act */
    FINDING_SWITCH_OFF, /* `text` names features that Terraform would now switch off */
    FINDING_CHANGE,     /* an edit of the call */
    FINDING_NOTE,
} FindingKind;

/* A step in Terraform's state: a move, a change of keepers, or with neither a removal. */
typedef struct StateStep {
    const char *caller;
    const char *dir; /* of the root whose state it is, or NULL */
    const char *from, *to;
    /* For the random_id.name of the module `from`: by pool, with "*" for all; null removes one. */
    json_t *keepers;
} StateStep;

typedef struct Finding {
    FindingKind kind;
    const char *rule;   /* its id, or NULL */
    const char *since;  /* the release that brought it, or NULL */
    const char *topic;  /* of a FINDING_MANUAL */
    const char *action; /* the edit, as an order: "remove skip_provisioners"; or NULL */
    const char *text;   /* sentences */
    Replaced replaces;
    bool protection; /* the edit pins a protection off */
    bool uncertain;  /* it may not apply: a value could not be evaluated */
    Range range;     /* where to look, if not at the call */
    Map callers;     /* the names of those that it touches */
    Strings pools;   /* the names of those that it touches, if only some */
    VEC(StateStep) steps;
} Finding;

/* What the files of a root refer to. */
typedef struct Mentions Mentions;

/* One instance of a call, as one root sees it. */
typedef struct Caller {
    const char *name; /* its address, after "DIR:" outside the working directory */
    const UpgradeRoot *root;
    const Call *call;
    const Mentions *mentions;
    Migration migration;
} Caller;

/* A module block. It is rewritten once, for all its callers. */
typedef struct Site {
    const Call *call; /* of its first caller */
    const char *file; /* the real path */
    VEC(Caller) callers;
    Map names; /* of the callers, each once */
    const Release *start;
    const Release *target; /* `start` if the call stays where it is */
    const char *text;      /* the rewritten block; NULL if it stays, or must be changed by hand */
    VEC(Finding) findings;
    Strings left; /* inputs that some caller needs changed, but that are left to a person */
} Site;

typedef struct Upgrade {
    VEC(Site *) sites;
    FileChanges changes;
    Map overlay; /* every path of a changed file to its new text, for fs_memory */
} Upgrade;

/* Returns NULL after an error. */
const Upgrade *upgrade_plan(Arena *arena, Diags *diags, const UpgradeRequest *request);

/*
 * Checks that the new text renders what the old did, for every caller, apart from what the findings
 * leave to a person. `after` holds the request's roots, loaded again with the overlay.
 */
bool upgrade_confirm(Arena *arena, Diags *diags, const UpgradeRequest *request,
                     const Upgrade *upgrade, const UpgradeRoots *after);

bool upgrade_needs_person(const Upgrade *upgrade);

/* Reads a release as the command line gives it: "41.0.2", "41", "latest" or a constraint. */
bool upgrade_release_named(Arena *arena, const char *text, Version *out);
