/*
 * gate.h: the check before every deletion of something that has a successor, or that may have come
 * to hold another's object since the plan.
 *
 * The plan may be hours old by then, and a finished operation is not a healthy object. So before
 * each try at sending the request, the engine asks this with an empty World, and fills that with
 * fresh reads until there is an answer:
 *
 *   POLL_READY    send the request now
 *   POLL_WAITING  ask again soon, for a few minutes
 *   POLL_NEXT     a successor is too small: send `next`, wait for its operation, and ask again
 *   POLL_FAILED   delete nothing, and fail the step
 */
#pragma once

#include "resource/step.h"

bool gate_is_needed(const Step *step);

/* With POLL_NEXT, `about` is the successor that it concerns. */
Poll gate_check(Arena *arena, World *world, const Step *step, const Successor **about);

/* Makes `step` wait at the gate until `object`, of `change`, can take over from `old`. */
void gate_add(Arena *arena, Step *step, const Change *change, const Resource *object,
              const Owned *old);
