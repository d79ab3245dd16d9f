#include "config/eval/slot.h"

Diags *slots_diags(Slots *slots)
{
    return slots->current ? &slots->current->diags : slots->diags;
}

bool slot_begin(Slots *slots, Slot *slot)
{
    if (slot->state != SLOT_EMPTY)
        return false;
    slot->state = SLOT_BUSY;
    slot->diags.arena = slots->arena;
    slot->outer = slots->current;
    slot->calls_open = slots->calls_open;
    slots->current = slot;
    return true;
}

void slot_end(Slots *slots, Slot *slot, const Value *value)
{
    slot->state = SLOT_DONE;
    slot->value = value;
    slots->current = slot->outer;
    slot->outer = NULL;

    /* Once the budget is gone every value fails, so this is reported whoever caused it. */
    if (slots->budget.exhausted && !slots->budget_reported && diags_failed(&slot->diags)) {
        slots->budget_reported = true;
        diags_append(slots->diags, &slot->diags);
    }
}

static void report(Slots *slots, Slot *first)
{
    VEC(Slot *) queue = {0};
    VEC_PUSH(slots->arena, &queue, first);
    for (size_t i = 0; i < queue.count; i++) {
        Slot *slot = queue.items[i];
        if (slot->reported)
            continue;
        slot->reported = true;
        diags_append(slots->diags, &slot->diags);
        VEC_EACH(read, &slot->faulty)
            VEC_PUSH(slots->arena, &queue, *read);
    }
}

static const Value *read_busy(Slots *slots, const Slot *slot, const Declaration *declaration)
{
    if (slot->value)
        return slot->value;
    /* Each output of the real module needs only some inputs, so Terraform may see no cycle. */
    if (slots->calls_open > slot->calls_open)
        return value_missing(slots->arena, &type_any, NULL);
    diag_error(slots_diags(slots), declaration->range, "cycle", "Cycle",
               "%s depends on itself. Follow its references, and remove one.",
               declaration->address);
    return value_failed(slots->arena, &type_any);
}

const Value *slot_read(Slots *slots, Slot *slot, const Declaration *declaration)
{
    bool faultless = slot->diags.list.count == 0 && slot->faulty.count == 0;
    if (slot->state != SLOT_BUSY && (slot->reported || faultless))
        return slot->value;
    invariants_note_error(&slots->invariants);
    if (slot->state == SLOT_BUSY)
        return read_busy(slots, slot, declaration);
    if (slots->current)
        VEC_PUSH(slots->arena, &slots->current->faulty, slot);
    else
        report(slots, slot);
    return slot->value;
}

void slots_mute(Slots *slots, Slot *muted)
{
    slot_begin(slots, muted);
}

void slots_unmute(Slots *slots, Slot *muted)
{
    slot_end(slots, muted, NULL);
}
