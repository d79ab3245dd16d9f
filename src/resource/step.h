/*
 * step.h: one write, or one wait, as data. The engine runs a step like this:
 *
 *   1. When all in `after` have succeeded, take `lock` and store the `intent` entries.
 *      One that `disrupts` also waits for its turn.
 *   2. With `successors`: pass the gate. With `build`: send `read`, and build the request from
 *      the reply. Every later try starts again from here, as after 409 ABORTED or 412.
 *   3. Send the request, if it has a method, and wait for the operation that it returns. After a
 *      lost reply, send `read` and ask step_took_effect before sending it again.
 *   4. With `poll`: send `read` and follow the answers.
 *   5. Store the `record` entries and drop those in `forget`.
 *
 * A step with no request and no `poll` only orders others or edits the record.
 */
#pragma once

#include "resource/change.h"

typedef enum Verb {
    VERB_NONE,
    VERB_CREATE, /* 409 "already exists" on the first try: it is not ours, so drop the intent */
    VERB_UPDATE,
    VERB_DELETE, /* 404 is success */
    VERB_WAIT,
} Verb;

/* Every step of a phase succeeds before one of the next starts. */
typedef enum Phase {
    PHASE_BUILD,
    PHASE_CLEAN_UP, /* deletes what nothing needs any more */
    PHASE_CLOSE,    /* takes access away */
} Phase;

typedef enum PollState {
    POLL_READY,
    POLL_WAITING, /* pause, then start again from `read` */
    POLL_NEXT,    /* send `next` now, and pass its reply to `poll` */
    POLL_FAILED,
} PollState;

struct Poll {
    PollState state;
    Request next;
    const char *detail; /* what it waits for, or why it failed */
};

/* An object that must be ready to take over before a step may delete another. See gate.h. */
struct Successor {
    const Change *change; /* the one that makes it */
    const Resource *object;
    const Resource *predecessor;
};

typedef VEC(Successor) Successors;

struct Step {
    size_t index;      /* in the plan */
    const char *key;   /* unique, and the same for the same work in a later plan */
    const char *label; /* for progress: "Creating", "Upgrading to 1.34.4-gke.1200" */
    Verb verb;
    Phase phase;
    Change *change; /* NULL for a step that only orders others */
    Changes also;   /* the others that it serves: pools in a create call, grants in a policy */

    const Kind *kind;
    const char *id;         /* the object that it writes, as its operation's target names it */
    const char *permission; /* needed in that object's project, or NULL */

    Request request; /* with `build`, how it would look now */
    Request read;
    bool operation;  /* the reply is an operation of the request's API */
    int64_t timeout; /* milliseconds */

    VEC(size_t) after; /* indexes, all lower than its own */
    const char *lock;  /* or NULL */
    bool shared;       /* may hold the lock together with other steps that say so */

    /* It, or a step before it, needs a pending value: do not run it, but plan again. */
    bool pending;

    const char *disrupts; /* the id of the cluster whose workloads notice it, or NULL */
    Successors successors;

    OwnedList intent;
    OwnedList record;
    Strings forget;

    /* In each hook the reply is NULL for a 404. A request with no method means nothing to do. */
    Request (*build)(Arena *arena, const Step *step, const json_t *reply);
    Poll (*poll)(Arena *arena, const Step *step, const Request *sent, const json_t *reply);
    bool (*done)(Arena *arena, const Step *step, const json_t *reply);
    /* What `poll` reads in place of a request that a role or a policy forbids. */
    Request (*instead)(Arena *arena, const Request *forbidden);

    Differences differences; /* those that it settles */
    json_t *data;            /* for its hooks */
    const char *batch;       /* steps with the same text may become one, their `data` joined */
};

/*
 * Whether `reply`, the answer to `step->read`, shows the write. If not, and no operation on
 * `step->id` is running, it is safe to send again.
 */
bool step_took_effect(Arena *arena, const Step *step, const json_t *reply);
