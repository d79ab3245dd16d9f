#include "resource/kind.h"

#include <string.h>

#include "base/template.h"
#include "resource/kinds.h"

static const Kind *const kinds[] = {
    &cluster_kind,
    &node_pool_kind,
    &service_account_kind,
    &project_grant_kind,
    &service_account_grant_kind,
    &secret_grant_kind,
    &scope_grant_kind,
    &network_kind,
    &firewall_kind,
    &subnetwork_kind,
    &router_kind,
    &nat_kind,
    &instance_template_kind,
    &instance_group_kind,
    &secret_kind,
    &secret_version_kind,
    &project_service_kind,
    &service_identity_kind,
    &membership_kind,
    &scope_binding_kind,
    &namespace_kind,
    &config_map_kind,
    &kubernetes_secret_kind,
    &kubernetes_account_kind,
    &config_map_data_kind,
    &annotation_kind,
};

const Kind *kind_named(const char *type)
{
    for (size_t i = 0; type && i < COUNT_OF(kinds); i++) {
        const char *rest = text_after(kinds[i]->type, type);
        if (rest && (!*rest || (kinds[i]->api == API_KUBERNETES && text_equal(rest, "_v1"))))
            return kinds[i];
    }
    return NULL;
}

bool kind_accepts(const Kind *kind, const char *id)
{
    for (const char *pattern = kind->pattern; id && *pattern; pattern++) {
        if (*pattern == ' ') /* a grant: its role and member are never part of a URL */
            return *id == ' ' && strchr(id + 1, ' ');
        if (*pattern != '*') {
            if (*id++ != *pattern)
                return false;
            continue;
        }
        size_t length = strcspn(id, "/ ");
        if (length == strspn(id, ".") || length == 0)
            return false;
        id += length;
    }
    return id && !*id;
}

Map kind_id_parts(Arena *arena, const Kind *kind, const char *id)
{
    Map parts = {0};
    return template_match(arena, kind->pattern, id, &parts) ? parts : (Map){0};
}

const char *kind_recorded_id(Arena *arena, const Resource *resource)
{
    const Kind *kind = resource->kind;
    return resource->id && kind->spell ? kind->spell(arena, resource) : resource->id;
}

Impact kind_impact(const Kind *kind, const char *path)
{
    const Field *field = field_find(kind->fields, path);
    Impact impact = field ? field->impact : IMPACT_NONE;
    for (const Field *row = kind->fields; row && row->path; row++)
        if (field_within(row->path, path) && row->impact > impact)
            impact = row->impact;
    return impact;
}

Resources kind_holders(Arena *arena, const Resource *resource)
{
    Resources holders = {0};
    const char *id = resource->id;
    size_t end = strcspn(id, " ");
    for (size_t length = 1; length <= end && id[length]; length++) {
        if (id[length] != '/' && id[length] != ' ')
            continue;
        const char *outer = text_copy_n(arena, id, length);
        for (size_t i = 0; i < COUNT_OF(kinds); i++) {
            if (!kind_accepts(kinds[i], outer))
                continue;
            Resource *holder = resource_new(arena, kinds[i], resource->address);
            holder->id = outer;
            holder->version = kinds[i]->api == resource->kind->api ? resource->version : NULL;
            VEC_PUSH(arena, &holders, holder);
        }
    }
    return holders;
}
