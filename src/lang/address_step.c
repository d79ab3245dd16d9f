#include "lang/address_step.h"

#include <string.h>

#include "base/text.h"

/* Returns what follows the bracketed key at `at`. A quoted key may hold brackets and dots. */
static const char *skip_key(const char *at)
{
    bool quoted = false;
    for (; *at; at++) {
        if (quoted && *at == '\\' && at[1])
            at++;
        else if (*at == '"')
            quoted = !quoted;
        else if (!quoted && *at == ']')
            return at + 1;
    }
    return at;
}

AddressStep address_step(const char *address)
{
    AddressStep step = {.name = address, .name_length = strcspn(address, ".[")};
    const char *at = address + step.name_length;
    if (*at == '[') {
        step.key = at;
        at = skip_key(at);
        step.key_length = (size_t)(at - step.key);
    }
    step.rest = *at == '.' ? at + 1 : at;
    return step;
}

bool address_contains(const char *outer, const char *inner)
{
    while (*outer) {
        AddressStep a = address_step(outer);
        AddressStep b = address_step(inner);
        if (a.name_length != b.name_length || memcmp(a.name, b.name, a.name_length) != 0)
            return false;
        bool any_key = !a.key || text_starts(a.key, "[*]");
        if (!any_key &&
            (!b.key || a.key_length != b.key_length || memcmp(a.key, b.key, a.key_length) != 0))
            return false;
        outer = a.rest;
        inner = b.rest;
    }
    return true;
}
