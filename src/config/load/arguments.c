#include "config/load/arguments.h"

#include "base/suggest.h"
#include "config/load/declaration.h"
#include "config/load/schema.h"

static const char *address_prefix(DeclarationKind kind)
{
    switch (kind) {
    case DECLARED_VARIABLE:
        return "var.";
    case DECLARED_LOCAL:
        return "local.";
    case DECLARED_OUTPUT:
        return "output.";
    case DECLARED_MODULE:
        return "module.";
    default:
        return "?"; /* no address starts so: a resource's starts with its type */
    }
}

const char *arguments_suggest(Arena *arena, const Module *module, DeclarationKind kind,
                              const char *name)
{
    enum { MOST_COMPARED = 1000 };
    if (module->declaration_count > MOST_COMPARED)
        return suggest_key_sentence(arena, &module->by_address, address_prefix(kind), name);
    SCRATCH_ARENA(scratch);
    Strings names = {0};
    for (size_t i = 0; i < module->declaration_count; i++)
        if (module->declarations[i]->kind == kind)
            VEC_PUSH(scratch, &names, module->declarations[i]->name);
    return suggest_sentence(arena, name, &names);
}

void arguments_check(Arena *arena, Diags **faults, const Declaration *block, const Module *module)
{
    const Body *body = block->body;
    SCRATCH_ARENA(scratch);
    Map given = {0};
    for (size_t i = 0; i < body->attribute_count; i++) {
        const char *name = body->attributes[i].name;
        map_put(scratch, &given, name, NULL);
        const Declaration *variable = module_find(module, text_format(scratch, "var.%s", name));
        if (variable && (variable->sensitive || variable->ephemeral))
            range_mark_secret(body->attributes[i].range);
        if (!variable && !text_in(name, module_meta_arguments))
            diag_error(faults_of(arena, faults), body->attributes[i].name_range,
                       "unsupported-argument", "Unsupported argument",
                       "The module in %s has no variable named \"%s\".%s", module->dir, name,
                       arguments_suggest(arena, module, DECLARED_VARIABLE, name));
    }
    for (size_t i = 0; i < module->declaration_count; i++) {
        const Declaration *variable = module->declarations[i];
        if (variable->kind == DECLARED_VARIABLE && !variable->fallback &&
            !map_has(&given, variable->name))
            diag_error(faults_of(arena, faults), block->range, "missing-argument",
                       "Missing required argument",
                       "The module in %s needs a value for \"%s\". Add that argument.", module->dir,
                       variable->name);
    }
}
