/*
 * slot.h: a value that is worked out once, when first needed, together with its errors.
 *
 * The errors wait in the slot. They are reported only when something that the caller asked for
 * reads it, directly or through other slots; that is what makes evaluation lazy about errors too.
 *
 *     if (slot_begin(slots, slot))
 *         slot_end(slots, slot, compute());
 *     return slot_read(slots, slot, declaration);
 */
#pragma once

#include "config/load/module.h"
#include "lang/eval/invariant.h"

typedef struct Slot {
    enum { SLOT_EMPTY, SLOT_BUSY, SLOT_DONE } state;
    const Value *value;   /* may be set early, for a variable's own validation to read */
    const Value *written; /* of a variable: what was given, before conversion; or NULL */
    Diags diags;
    VEC(struct Slot *) faulty; /* the slots that it read and that have errors to report */
    bool reported;
    struct Slot *outer;  /* while busy: the slot that is waiting for it */
    unsigned calls_open; /* as it was when work began */
} Slot;

/* All slots of one evaluation. */
typedef struct Slots {
    Arena *arena;
    Diags *diags;
    Slot *current;       /* the one being worked out, or NULL */
    unsigned calls_open; /* how many calls are working out their outputs */
    Budget budget;
    bool budget_reported;
    Invariants invariants;
} Slots;

/* True if the value is yet to be worked out: then call slot_end. */
bool slot_begin(Slots *slots, Slot *slot);
void slot_end(Slots *slots, Slot *slot, const Value *value);

/* Returns the value and passes its errors on. A busy slot is a cycle, blamed on `declaration`. */
const Value *slot_read(Slots *slots, Slot *slot, const Declaration *declaration);

/* Where an error belongs now: in the current slot, or else in the caller's list. */
Diags *slots_diags(Slots *slots);

/* Between these two, no error is passed on. `muted` is a zeroed slot, which may be on the stack. */
void slots_mute(Slots *slots, Slot *muted);
void slots_unmute(Slots *slots, Slot *muted);
