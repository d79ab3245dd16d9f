/*
 * handover.h: the calls that change hands between Terraform and gkeform. No I/O.
 *
 * A `module` block has one source for all its instances, so a block changes hands whole.
 */
#pragma once

#include "config/evaluation.h"
#include "render/render.h"

/* A resource of Terraform's state that lies inside a call. */
typedef struct StateEntry {
    const StateObject *object;
    const char *address; /* within the call, after `moved` blocks, with keys */
} StateEntry;

typedef struct ChosenCall {
    const Call *call;
    const Rendered *rendered;
    const Release *release; /* the call's own */
    VEC(StateEntry) in_state;
} ChosenCall;

typedef VEC(ChosenCall *) ChosenCalls;

typedef struct Handover {
    Arena *arena;
    Diags *diags;
    Catalog *catalog;
    Evaluation *evaluation;
    VEC(ChosenCalls *) blocks; /* each has at least one call */
    Map by_address;            /* of ChosenCall */
} Handover;

/*
 * Takes every block with a managed call inside `only`, or all for NULL. `rendered` has an entry for
 * each of `calls`. Set `arena`, `diags`, `catalog` and `evaluation` first.
 */
void handover_choose(Handover *handover, const Call *const *calls, const Rendered *const *rendered,
                     size_t count, const char *only);

/* Tells each call what the state holds of it. */
void handover_read_state(Handover *handover, const TerraformState *state);

/* The chosen call that `address` lies in, or NULL. */
ChosenCall *handover_call_of(const Handover *handover, const char *address);

/* What the state holds at an address within the call, or NULL. */
const StateObject *chosen_call_state(const ChosenCall *chosen, const char *address);

/* An input as the call's own release sees it; NULL if that has none, or the value is wrong. */
const Value *chosen_call_input(Arena *arena, const ChosenCall *chosen, const char *name);
