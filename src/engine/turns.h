/*
 * turns.h: one disruption at a time.
 *
 * A step that `disrupts` needs a turn. In one cluster, one change has the turn until its last such
 * step is done, so a pool's whole replacement is one turn. Only `most` clusters have begun at any
 * time, and each is finished before the next begins. Other steps need no turn.
 */
#pragma once

#include "resource/step.h"

/* Start with `Turns turns = {arena, most};`. */
typedef struct Turns {
    Arena *arena;
    size_t most;  /* -clusters-at-once */
    bool stopped; /* set it after a failure: no further disruption begins */
    size_t begun;
    Map clusters;
} Turns;

/* Announces a step that is to run. */
void turns_expect(Turns *turns, const Step *step);

/* Whether the step may start now. If so, it has the turn. */
bool turns_take(Turns *turns, const Step *step);

/* Says that the step has ended. */
void turns_done(Turns *turns, const Step *step);

/*
 * For when nothing runs or can start, because a cluster that has begun depends on one that has
 * not: lets another begin. False if no turn was held.
 */
bool turns_give_way(Turns *turns);
