#include "config/eval/calls.h"

#include "config/load/schema.h"

static Call *call_new(Instance *instance)
{
    const Node *node = instance->node;
    const Declaration *declaration = instance->declaration;
    const Body *naming = node->adopted ? node->adopted->stands_for->body : declaration->body;
    Call *call = ARENA_NEW(instance->scope->evaluation->arena, Call);
    *call = (Call){
        .address = instance->address,
        .presence = instance->presence,
        .unknown = instance->unknown,
        .variant = node->variant,
        .version = node->version,
        .ref = node->ref,
        .installed = node->installed,
        .source_syntax = body_attribute(naming, "source"),
        .version_syntax = body_attribute(naming, "version"),
        .range = declaration->range,
        .declaration = declaration,
        .module = node->parent->module,
        .editable = node->own,
        .adopted = node->adopted,
        .instance = instance,
    };
    for (; node->parent; node = node->parent) {
        const Attribute *depends_on = body_attribute(node->declaration->body, "depends_on");
        call->has_depends_on |= depends_on && depends_on->expr->count > 0;
    }
    return call;
}

static void evaluate_arguments(Instance *instance)
{
    Eval eval = scope_eval(instance->scope, instance->bindings);
    const Body *body = instance->declaration->body;
    Arguments outline = body_outline(eval.arena, body, module_meta_arguments);
    size_t count = 0;
    VEC_EACH(argument, &outline) {
        if (!argument->syntax)
            continue; /* a block, which is one of the declaration's faults */
        argument->value = body_value(&eval, body, argument->name);
        const Unknown *why = argument->value->unknown;
        if (instance->presence == PRESENCE_NONE && why && why->cause == UNKNOWN_FAILED)
            argument->value = value_at(eval.arena, value_missing(eval.arena, &type_any, NULL),
                                       argument->syntax->expr->range);
        outline.items[count++] = *argument;
    }
    instance->call->arguments = outline.items;
    instance->call->argument_count = count;
}

const Call *calls_evaluate(Instance *instance)
{
    Slots *slots = &instance->scope->evaluation->slots;
    Slot *slot = scope_slot(instance->scope, &instance->arguments);
    if (slot_begin(slots, slot)) {
        instance->call = call_new(instance);
        evaluate_arguments(instance);
        slot_end(slots, slot, NULL);
    }
    if (instance->presence != PRESENCE_NONE && slot->state == SLOT_DONE)
        slot_read(slots, slot, instance->declaration);
    return instance->call;
}

bool calls_is_busy(const Instance *instance)
{
    return instance->call && (instance->arguments->state == SLOT_BUSY ||
                              (instance->answer && instance->answer->state == SLOT_BUSY));
}

/* Returns NULL if the resolver has nothing to say, or cannot be asked. */
static const Value *ask(Instance *instance)
{
    Evaluation *evaluation = instance->scope->evaluation;
    const Resolver *resolver = &evaluation->resolver;
    Slots *slots = &evaluation->slots;
    if (!resolver->call_outputs || instance->presence != PRESENCE_CERTAIN ||
        calls_is_busy(instance))
        return NULL;

    Slot *slot = scope_slot(instance->scope, &instance->answer);
    if (slot_begin(slots, slot)) {
        slots->calls_open++;
        const Value *outputs = resolver->call_outputs(resolver->context, calls_evaluate(instance));
        slots->calls_open--;
        slot_end(slots, slot, outputs);
    }
    return slot_read(slots, slot, instance->declaration);
}

const Value *calls_outputs(Instance *instance)
{
    Arena *arena = instance->scope->evaluation->arena;
    const Value *outputs = ask(instance);
    if (outputs)
        return outputs;
    return value_open(arena, value_object(arena, NULL, 0), UNKNOWN_MISSING, instance->address);
}

const Value *calls_output(Instance *instance, const char *name, const char *address)
{
    Arena *arena = instance->scope->evaluation->arena;
    const Value *outputs = ask(instance);
    if (outputs && outputs->kind == VALUE_UNKNOWN) {
        Unknown *why = arena_copy(arena, outputs->unknown, sizeof *why);
        if (!why->address || text_equal(why->address, instance->address))
            why->address = address;
        return value_unknown(arena, &type_any, why);
    }
    if (outputs && (outputs->open || value_get(outputs, name)))
        return value_attribute(arena, outputs, name);
    return value_missing(arena, &type_any, address);
}

const Argument *call_argument(const Call *call, const char *name)
{
    for (size_t i = 0; i < call->argument_count; i++)
        if (text_equal(call->arguments[i].name, name))
            return &call->arguments[i];
    return NULL;
}
