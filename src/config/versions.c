/*
 * versions.c: what the files say of a provider's version; see config.h.
 */
#include "base/path.h"
#include "config/load/loaded.h"
#include "lang/syntax/parse.h"

/* A lock file that does not parse says nothing: Terraform reports that, and rewrites it. */
static const char *locked_version(Arena *arena, const Config *config, const char *name)
{
    SCRATCH_ARENA(scratch);
    Bytes text;
    const char *path = path_join(scratch, config->dir, ".terraform.lock.hcl");
    if (fs_read(config->fs, scratch, path, MODULE_FILE_MAX_BYTES, &text) != 0)
        return NULL;
    Diags unheard = {.arena = scratch};
    const Body *body =
        parse_file(scratch, &unheard, source_new(scratch, path, text.data, text.length));
    for (size_t i = 0; body && i < body->block_count; i++) {
        const Block *block = &body->blocks[i];
        const Attribute *version = body_attribute(block->body, "version");
        if (block->label_count == 1 && text_equal(text_last_part(block->labels[0], '/'), name) &&
            version && version->expr->kind == EXPR_LITERAL)
            return text_copy(arena, version->expr->value->text);
    }
    return NULL;
}

static void add_constraints(Arena *arena, const Module *module, const char *name, Strings *found)
{
    for (size_t i = 0; i < module->requirement_count; i++) {
        const Requirement *each = &module->requirements[i];
        if (each->version &&
            text_equal(each->source ? text_last_part(each->source, '/') : each->name, name))
            VEC_PUSH(arena, found, each->version);
    }
    /* Before Terraform 0.13, the constraint stood in the provider's block. */
    const Declaration *block = module_find(module, text_format(arena, "provider.%s", name));
    const Attribute *version = block ? body_attribute(block->body, "version") : NULL;
    if (version && version->expr->kind == EXPR_LITERAL && version->expr->value->text)
        VEC_PUSH(arena, found, version->expr->value->text);
}

ProviderVersions config_provider_versions(Arena *arena, const Config *config, const char *name)
{
    ProviderVersions versions = {locked_version(arena, config, name)};
    MAP_EACH(entry, &config->tree.modules)
        add_constraints(arena, entry->value, name, &versions.constraints);
    return versions;
}
