/* Any bytes as Terraform's state: it is refused with a reason, or each object in it can be read. */
#include <stdlib.h>

#include "config/address.h"
#include "config/state.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    SCRATCH_ARENA(arena);
    Diags diags = {.arena = arena};
    const TerraformState *state = state_parse(arena, &diags, "state", (const char *)data, size);
    if (!state == !diags_failed(&diags))
        abort();

    size_t count;
    const StateObject *objects = state_objects(state, &count);
    for (size_t i = 0; i < count; i++) {
        const char *address = objects[i].address;
        if (!state_find(state, address) || !address_contains(address, address) ||
            state_value(arena, &objects[i])->kind != VALUE_OBJECT)
            abort();
        address_without_keys(arena, address);
    }
    return 0;
}
