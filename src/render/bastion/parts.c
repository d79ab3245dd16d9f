#include "render/bastion/parts.h"

#include "config/address.h"

Term *bastion_text(const Render *render, const char *format, ...)
{
    Buf buf = {.arena = render->arena};
    va_list arguments;
    va_start(arguments, format);
    buf_vprintf(&buf, format, arguments);
    va_end(arguments);
    return term_text(render->arena, buf_text(&buf));
}

Draft bastion_part(Render *render, const Kind *kind, const char *name, const char *key)
{
    const char *address = address_join(render->arena, render->block->address, name);
    Draft draft = draft_new(render, kind, NULL);
    draft.resource->address = key ? address_with_key(render->arena, address, key) : address;
    return draft;
}
