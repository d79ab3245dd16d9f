#include "adopt/instances.h"

#include "adopt/outputs.h"
#include "config/address.h"
#include "lang/print.h"
#include "lang/value_json.h"

/* A module cannot see its own address, so its instances are told apart by these inputs. */
static const char *const identity[] = {
    "project_id",   "fleet_project_id", "region",   "location", "cluster",
    "cluster_name", "namespace",        "scope_id", "name",     "name_prefix",
};

static bool identifies(const Release *release, const char *name)
{
    const ReleaseInput *input = release_input(release, name);
    return input && (input->type->kind == TYPE_STRING || input->type->kind == TYPE_ANY);
}

static const char *key_of(Arena *arena, const ChosenCall *chosen)
{
    Strings parts = {0};
    for (size_t i = 0; i < COUNT_OF(identity); i++) {
        const Value *value = identifies(chosen->release, identity[i])
                                 ? chosen_call_input(arena, chosen, identity[i])
                                 : NULL;
        if (value && !text_empty(value->text))
            VEC_PUSH(arena, &parts, value->text);
    }
    return strings_join(arena, &parts, "/");
}

static const char *key_expression(Arena *arena, const Release *release)
{
    Strings parts = {0};
    for (size_t i = 0; i < COUNT_OF(identity); i++)
        if (identifies(release, identity[i]))
            VEC_PUSH(arena, &parts, text_format(arena, "var.%s", identity[i]));
    return text_format(arena, "nonsensitive(join(\"/\", compact([%s])))",
                       strings_join(arena, &parts, ", "));
}

static void add_kept(Buf *out, const ChosenCall *chosen)
{
    Arena *arena = out->arena;
    Map keys = {0};
    VEC_EACH(held, &chosen->in_state) {
        const char *block = address_without_keys(arena, held->address);
        if (!text_starts(held->object->type, "random_"))
            continue;
        if (!map_has(&keys, block))
            map_put(arena, &keys, block, ARENA_NEW(arena, Strings));
        const json_t *key = held->object->key;
        VEC_PUSH(arena, (Strings *)map_get(&keys, block),
                 key ? value_to_hcl(arena, value_from_json(arena, key)) : "0");
    }
    buf_add(out, "      kept = {\n");
    MAP_EACH(entry, &keys)
        buf_printf(out, "        %s = [%s]\n", string_to_hcl(arena, entry->key),
                   strings_join(arena, entry->value, ", "));
    buf_add(out, "      }\n");
}

static const char *entry_of(const Handover *handover, const ChosenCalls *block,
                            const ChosenCall *chosen)
{
    Arena *arena = handover->arena;
    Buf out = {.arena = arena};
    buf_printf(&out, "%s = {\n", string_to_hcl(arena, key_of(arena, chosen)));
    const Resource *cluster = rendered_cluster(chosen->rendered);
    if (cluster && cluster->id && outputs_are_read(block))
        buf_printf(&out, "      cluster = { project = %s, location = %s, name = %s }\n",
                   string_to_hcl(arena, id_part(arena, cluster->id, "projects")),
                   string_to_hcl(arena, id_part(arena, cluster->id, "locations")),
                   string_to_hcl(arena, id_part(arena, cluster->id, "clusters")));
    add_kept(&out, chosen);
    buf_add(&out, "      outputs = {\n");
    outputs_add_literals(&out, handover, block, chosen, "        ");
    buf_add(&out, "      }\n    }");
    return buf_text(&out);
}

/* The text of each entry in the block's generated module, by key. */
static Map earlier_entries(Arena *arena, const ChosenCalls *block)
{
    const Module *module = block->items[0]->call->adopted;
    const Declaration *local = module ? module_find(module, "local.instances") : NULL;
    Map entries = {0};
    for (size_t i = 0; local && local->expr->kind == EXPR_OBJECT && i < local->expr->count; i++) {
        const ExprPair *pair = &local->expr->pairs[i];
        if (pair->name)
            map_put(arena, &entries, pair->name,
                    text_replace(arena, range_text(arena, pair->range), "\r\n", "\n"));
    }
    return entries;
}

const char *instances_file(const Handover *handover, const ChosenCalls *block)
{
    Arena *arena = handover->arena;
    Map entries = earlier_entries(arena, block);
    Map owners = {0};
    VEC_EACH(chosen, block) {
        const char *key = key_of(arena, *chosen);
        const Call *twin = map_get(&owners, key);
        if (twin)
            diag_error(handover->diags, twin->range, "adopt-twins",
                       "Instances cannot be told apart",
                       "%s and %s have the same project, region and name, which is all that a "
                       "generated module can see of them.",
                       twin->address, (*chosen)->call->address);
        map_put(arena, &owners, key, (*chosen)->call);
        map_put(arena, &entries, key, entry_of(handover, block, *chosen));
    }

    Buf out = {.arena = arena};
    buf_printf(&out,
               "locals {\n"
               "  key = %s\n"
               "  this = local.instances[local.key] # If it is missing: gkeform adopt -write\n"
               "  kept = local.this.kept\n\n"
               "  instances = {\n",
               key_expression(arena, block->items[0]->release));
    MAP_EACH(entry, &entries)
        buf_printf(&out, "    %s\n", (const char *)entry->value);
    buf_add(&out, "  }\n}\n");
    return buf_text(&out);
}

Strings instances_of_other_workspaces(const Handover *handover, const ChosenCalls *block)
{
    Arena *arena = handover->arena;
    Map entries = earlier_entries(arena, block);
    VEC_EACH(chosen, block)
        map_put(arena, &entries, key_of(arena, *chosen), NULL);
    Strings others = {0};
    MAP_EACH(entry, &entries)
        if (entry->value)
            VEC_PUSH(arena, &others, entry->key);
    return others;
}
