#include "config/load/module.h"

#include "config/load/declaration.h"
#include "config/load/files.h"
#include "config/load/schema.h"
#include "lang/eval/eval.h"

typedef struct Builder {
    Arena *arena;
    Diags *diags;
    Module *module;
    VEC(const Declaration *) declarations;
    VEC(Requirement) requirements;
    VEC(const Block *) others;
    bool is_override; /* the file being read */
} Builder;

static Diags *module_faults(Builder *builder)
{
    return faults_of(builder->arena, &builder->module->faults);
}

/* Returns the declaration that `fresh` adds or overrides, or NULL after an error. */
static Declaration *place(Builder *builder, Declaration *fresh)
{
    Declaration *older = map_get(&builder->module->by_address, fresh->address);
    /* A module block that gets lost could be a call, so that error cannot wait. */
    Diags *urgent = fresh->kind == DECLARED_MODULE ? builder->diags : NULL;
    bool needs_no_base = fresh->kind == DECLARED_PROVIDER && !body_attribute(fresh->body, "alias");

    if (older && builder->is_override)
        return older;
    if (older) {
        diag_error(urgent ? urgent : faults_of(builder->arena, &older->faults), fresh->range,
                   "duplicate-declaration", "Duplicate declaration",
                   "%s is already declared at %s. Rename or remove one of them.", fresh->address,
                   range_place(builder->arena, older->range));
        return NULL;
    }
    if (builder->is_override && !needs_no_base) {
        diag_error(urgent ? urgent : module_faults(builder), fresh->range, "nothing-to-override",
                   "Nothing to override",
                   "This is an override file, but no other file declares %s. Correct the name, or "
                   "move it to an ordinary file.",
                   fresh->address);
        return NULL;
    }
    fresh->index = builder->declarations.count;
    VEC_PUSH(builder->arena, &builder->declarations, fresh);
    map_put(builder->arena, &builder->module->by_address, fresh->address, fresh);
    return fresh;
}

static void add_locals(Builder *builder, const Body *body)
{
    for (size_t i = 0; i < body->attribute_count; i++) {
        const Attribute *attribute = &body->attributes[i];
        Declaration *fresh = ARENA_NEW(builder->arena, Declaration);
        fresh->kind = DECLARED_LOCAL;
        fresh->name = attribute->name;
        fresh->address = text_format(builder->arena, "local.%s", attribute->name);
        fresh->range = attribute->name_range;

        Declaration *local = place(builder, fresh);
        if (local) {
            local->range = attribute->name_range;
            local->expr = attribute->expr;
            local->overridden = local != fresh;
        }
    }
}

static const char *text_of(Builder *builder, const Expr *expr)
{
    const Value *value = eval_constant(builder->arena, module_faults(builder), expr);
    return value->text;
}

static void add_requirement(Builder *builder, const Attribute *attribute, const char *name)
{
    Requirement requirement = {.name = name, .range = attribute->name_range};
    const Expr *version = attribute->expr;
    if (version->kind == EXPR_OBJECT) {
        const ExprPair *source = expr_pair(version, "source");
        const ExprPair *constraint = expr_pair(version, "version");
        requirement.source = source ? text_of(builder, source->value) : NULL;
        version = constraint ? constraint->value : NULL;
    }
    if (version) {
        requirement.version = text_of(builder, version);
        requirement.range = version->range;
    }

    size_t kept = 0;
    VEC_EACH(older, &builder->requirements)
        if (!builder->is_override || !text_equal(older->name, name))
            builder->requirements.items[kept++] = *older;
    builder->requirements.count = kept;
    VEC_PUSH(builder->arena, &builder->requirements, requirement);
}

static void add_settings(Builder *builder, const Body *body)
{
    const Attribute *version = body_attribute(body, "required_version");
    if (version)
        add_requirement(builder, version, "terraform");

    for (size_t i = 0; i < body->block_count; i++) {
        const Block *block = &body->blocks[i];
        if (text_equal(block->type, "required_providers"))
            for (size_t j = 0; j < block->body->attribute_count; j++)
                add_requirement(builder, &block->body->attributes[j],
                                block->body->attributes[j].name);
        if (!text_in(block->type, WORDS("backend", "cloud", "state_store")))
            continue;
        if (builder->module->backend && !builder->is_override)
            diag_error(builder->diags, block->header, "duplicate-declaration", "Duplicate backend",
                       "A backend is already declared at %s. Remove one of them.",
                       range_place(builder->arena, builder->module->backend->header));
        builder->module->backend = block;
    }
}

static void add_block(Builder *builder, const Block *block)
{
    if (!schema_check_header(builder->diags, block))
        return;
    Declaration *fresh = declaration_new(builder->arena, block);
    if (fresh) {
        Declaration *declaration = place(builder, fresh);
        if (declaration)
            declaration_read(builder->arena, declaration, block, declaration != fresh);
        return;
    }

    /* Moves and removals decide what is deleted, so a faulty one stops every command. */
    bool urgent = text_in(block->type, WORDS("moved", "removed", "stands_for"));
    schema_check_content(urgent ? builder->diags : module_faults(builder), block, false);
    if (text_equal(block->type, "locals"))
        add_locals(builder, block->body);
    else if (text_equal(block->type, "terraform"))
        add_settings(builder, block->body);
    else if (text_equal(block->type, "stands_for"))
        builder->module->stands_for = block;
    else
        VEC_PUSH(builder->arena, &builder->others, block);
}

static void add_file(Builder *builder, const Body *body)
{
    builder->module->damaged |= body->damaged;
    for (size_t i = 0; !body->damaged && i < body->attribute_count; i++)
        diag_error(builder->diags, body->attributes[i].name_range, "unsupported-argument",
                   "Unsupported argument",
                   "\"%s\" stands outside any block. The values of variables belong in a .tfvars "
                   "file.",
                   body->attributes[i].name);
    for (size_t i = 0; i < body->block_count; i++)
        add_block(builder, &body->blocks[i]);
}

const Module *module_from_files(Arena *arena, Diags *diags, const char *dir,
                                const ModuleFile *files, size_t count)
{
    Module *module = ARENA_NEW(arena, Module);
    Builder builder = {.arena = arena, .diags = diags, .module = module};
    for (int overrides = 0; overrides <= 1; overrides++) {
        builder.is_override = overrides;
        for (size_t i = 0; i < count; i++)
            if (files[i].is_override == builder.is_override)
                add_file(&builder, files[i].body);
    }

    module->dir = dir;
    module->files = files;
    module->file_count = count;
    module->declarations = builder.declarations.items;
    module->declaration_count = builder.declarations.count;
    module->requirements = builder.requirements.items;
    module->requirement_count = builder.requirements.count;
    module->others = builder.others.items;
    module->other_count = builder.others.count;
    if (module->faults && module->faults->list.count == 0)
        module->faults = NULL;
    return module;
}

const Module *module_read(Arena *arena, Diags *diags, const char *dir, const ModuleOptions *options)
{
    ModuleFiles files = {0};
    if (!files_read_module(arena, diags, dir, options ? options : &(ModuleOptions){0}, &files))
        return NULL;
    return module_from_files(arena, diags, dir, files.items, files.count);
}

const Declaration *module_find(const Module *module, const char *address)
{
    return map_get(&module->by_address, address);
}
