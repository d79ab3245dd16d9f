#include "adopt/handover.h"

#include "config/address.h"
#include "lang/convert.h"

static const char *block_key(Arena *arena, const Call *call)
{
    return text_format(arena, "%p", (const void *)call->declaration);
}

void handover_choose(Handover *handover, const Call *const *calls, const Rendered *const *rendered,
                     size_t count, const char *only)
{
    Arena *arena = handover->arena;
    Map blocks = {0};
    for (size_t i = 0; i < count; i++) {
        const char *key = block_key(arena, calls[i]);
        /* `auth` builds nothing, so Terraform can keep it. */
        if (map_has(&blocks, key) || !rendered[i]->managed || rendered[i]->resources.count == 0 ||
            (only && !address_contains(only, calls[i]->address)))
            continue;
        ChosenCalls *block = ARENA_NEW(arena, ChosenCalls);
        map_put(arena, &blocks, key, block);
        VEC_PUSH(arena, &handover->blocks, block);
    }

    for (size_t i = 0; i < count; i++) {
        ChosenCalls *block = map_get(&blocks, block_key(arena, calls[i]));
        if (!block || !rendered[i]->bound)
            continue;
        ChosenCall *chosen = ARENA_NEW(arena, ChosenCall);
        *chosen = (ChosenCall){calls[i], rendered[i], .release = rendered[i]->bound->own};
        VEC_PUSH(arena, block, chosen);
        map_put(arena, &handover->by_address, calls[i]->address, chosen);
    }
}

ChosenCall *handover_call_of(const Handover *handover, const char *address)
{
    for (const char *rest = address; text_starts(rest, "module.");) {
        rest = address_step(address_step(rest).rest).rest;
        size_t length = (size_t)(rest - address) - (*rest ? 1 : 0);
        ChosenCall *chosen =
            map_get(&handover->by_address, text_copy_n(handover->arena, address, length));
        if (chosen)
            return chosen;
    }
    return NULL;
}

void handover_read_state(Handover *handover, const TerraformState *state)
{
    size_t count;
    const StateObject *objects = state_objects(state, &count);
    for (size_t i = 0; i < count; i++) {
        const char *address = evaluation_moved_to(handover->evaluation, objects[i].address);
        ChosenCall *chosen = objects[i].is_data ? NULL : handover_call_of(handover, address);
        const char *inner =
            chosen ? text_after(text_after(address, chosen->call->address), ".") : NULL;
        if (inner)
            VEC_PUSH(handover->arena, &chosen->in_state, (StateEntry){&objects[i], inner});
    }
}

const StateObject *chosen_call_state(const ChosenCall *chosen, const char *address)
{
    VEC_EACH(held, &chosen->in_state)
        if (text_equal(held->address, address))
            return held->object;
    return NULL;
}

const Value *chosen_call_input(Arena *arena, const ChosenCall *chosen, const char *name)
{
    const ReleaseInput *input = release_input(chosen->release, name);
    const Argument *argument = call_argument(chosen->call, name);
    if (!input)
        return NULL;
    return argument ? value_constrain(arena, argument->value, input->type, NULL) : input->fallback;
}
