#include "adopt/imports.h"

#include "lang/print.h"
#include "resource/kinds.h"
#include "resource/kinds/grant.h"

/* The provider's name for the object. NULL for what Terraform simply writes again. */
static const char *import_id(Arena *arena, const Owned *owned)
{
    const Kind *kind = owned->kind;
    const char *id = owned->id;
    if (kind == &config_map_data_kind || kind == &annotation_kind || kind == &service_identity_kind)
        return NULL;
    if (kind == &project_grant_kind)
        return text_after(grant_without_digest(arena, id), "projects/");
    if (kind == &project_service_kind)
        return text_format(arena, "%s/%s", id_part(arena, id, "projects"), text_last_part(id, '/'));
    if (kind == &nat_kind)
        return text_format(arena, "%s/%s", id_through(arena, id, "routers"),
                           text_last_part(id, '/'));
    if (kind == &namespace_kind)
        return text_last_part(id, '/');
    if (kind->api == API_KUBERNETES)
        return text_format(arena, "%s/%s", id_part(arena, id, "namespaces"),
                           text_last_part(id, '/'));
    return id;
}

const char *imports_file(Arena *arena, const OwnedList *objects)
{
    Buf out = {.arena = arena};
    VEC_EACH(owned, objects) {
        const char *id = import_id(arena, *owned);
        if (id)
            buf_printf(&out, "\nimport {\n  to = %s\n  id = %s\n}\n", (*owned)->address,
                       string_to_hcl(arena, id));
    }
    if (out.length == 0)
        return NULL;
    return text_format(arena,
                       "# Written by `gkeform release -write`, for one workspace. Delete it once "
                       "Terraform has applied it.\n%s",
                       out.data);
}
