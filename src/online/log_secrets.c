#include "online/log_secrets.h"

#include <string.h>

#include "config/evaluation.h"
#include "lang/syntax/parse.h"
#include "resource/secrets.h"

static void add_marked(Redaction *redaction, const Value *value, bool marked)
{
    marked |= value->sensitive;
    if (marked)
        redaction_add_text(redaction, value->text);
    for (size_t i = 0; (marked || value->has_sensitive) && i < value->count; i++)
        add_marked(redaction, value->items[i], marked);
}

void log_secrets_of_value(Log *log, const Value *value)
{
    if (log && value)
        add_marked(log_redaction(log), value, false);
}

void log_secrets_of_variables(Log *log, const Config *config)
{
    if (!log)
        return;
    SCRATCH_ARENA(scratch);
    Diags ignored = {.arena = scratch};
    Evaluation *evaluation = evaluation_start(scratch, &ignored, config, NULL);
    const Module *root = config_root(config);
    for (size_t i = 0; i < root->declaration_count; i++) {
        const char *address = root->declarations[i]->address;
        if (root->declarations[i]->kind != DECLARED_VARIABLE)
            continue;
        const Source *source = source_new(scratch, address, address, strlen(address));
        log_secrets_of_value(
            log, evaluation_expression(evaluation, parse_expression(scratch, &ignored, source)));
    }
}

/* "taints" for "config.taints.0", and "acme.io/a" for "config.labels.acme.io/a". */
static const char *last_name(Arena *arena, const Kind *kind, const char *path)
{
    const Field *field = field_find(kind->fields, path);
    const char *key = field ? text_after(text_after(path, field->path), ".") : NULL;
    if (key && (field->flags & (FIELD_MAP | FIELD_SHARED_MAP)))
        return key;
    Strings parts = text_split(arena, path, '.');
    int64_t index = 0;
    while (parts.count > 1 && text_to_int(parts.items[parts.count - 1], &index))
        parts.count--;
    return parts.items[parts.count - 1];
}

static void add_resource(Redaction *redaction, const Resource *resource)
{
    SCRATCH_ARENA(scratch);
    Strings secrets = {0};
    secrets_collect(scratch, resource, &secrets);
    VEC_EACH(secret, &secrets)
        redaction_add_text(redaction, *secret);
    MAP_EACH(entry, &resource->origins) {
        const Origin *origin = entry->value;
        if (origin->sensitive)
            redaction_add_member(redaction, last_name(scratch, resource->kind, origin->path));
    }
    for (size_t part = 0; part < PART_COUNT; part++)
        if (resource->parts[part] && resource->parts[part]->value)
            add_marked(redaction, resource->parts[part]->value, false);
}

void log_secrets_of_owned(Log *log, const World *world)
{
    SCRATCH_ARENA(scratch);
    for (Holder holder = HOLDER_RECORD; log && holder <= HOLDER_TERRAFORM; holder++) {
        OwnedList entries = world_owned_at(scratch, world, holder, NULL);
        VEC_EACH(owned, &entries) {
            VEC_EACH(path, &(*owned)->sensitive)
                redaction_add_member(log_redaction(log), last_name(scratch, (*owned)->kind, *path));
            VEC_EACH(secret, &(*owned)->secrets)
                redaction_add_text(log_redaction(log), *secret);
        }
    }
}

void log_secrets_of_resources(Log *log, const Resources *resources)
{
    for (size_t i = 0; log && i < resources->count; i++)
        add_resource(log_redaction(log), resources->items[i]);
}
