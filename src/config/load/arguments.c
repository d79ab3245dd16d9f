#include "config/load/arguments.h"

#include "base/suggest.h"
#include "config/load/declaration.h"
#include "config/load/schema.h"

const char *arguments_suggest(Arena *arena, const Module *module, DeclarationKind kind,
                              const char *name)
{
    Strings names = {0};
    for (size_t i = 0; i < module->declaration_count; i++)
        if (module->declarations[i]->kind == kind)
            VEC_PUSH(arena, &names, module->declarations[i]->name);
    return suggest_sentence(arena, name, &names);
}

void arguments_check(Arena *arena, Diags **faults, const Declaration *block, const Module *module)
{
    const Body *body = block->body;
    for (size_t i = 0; i < body->attribute_count; i++) {
        const char *name = body->attributes[i].name;
        if (!text_in(name, module_meta_arguments) &&
            !module_find(module, text_format(arena, "var.%s", name)))
            diag_error(faults_of(arena, faults), body->attributes[i].name_range,
                       "unsupported-argument", "Unsupported argument",
                       "The module in %s has no variable named \"%s\".%s", module->dir, name,
                       arguments_suggest(arena, module, DECLARED_VARIABLE, name));
    }
    for (size_t i = 0; i < module->declaration_count; i++) {
        const Declaration *variable = module->declarations[i];
        if (variable->kind == DECLARED_VARIABLE && !variable->fallback &&
            !body_attribute(body, variable->name))
            diag_error(faults_of(arena, faults), block->range, "missing-argument",
                       "Missing required argument",
                       "The module in %s needs a value for \"%s\". Add that argument.", module->dir,
                       variable->name);
    }
}
