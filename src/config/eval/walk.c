#include "config/eval/walk.h"

#include "config/eval/expansion.h"

typedef struct Walk {
    Evaluation *evaluation;
    Sought *sought;
    const void *context;
    bool with_absent;
    bool *leads; /* by vertex: the block is sought, or is a module that holds one that is */
    Instances found;
} Walk;

static bool mark(Walk *walk, const Node *node)
{
    bool any = false;
    for (size_t i = 0; i < node->module->declaration_count; i++) {
        const Node *child = node->children[i];
        bool leads = child && child->module
                         ? mark(walk, child)
                         : walk->sought(node, node->module->declarations[i], walk->context);
        walk->leads[node->first_vertex + i] = leads;
        any |= leads;
    }
    return any;
}

static void walk_scope(Walk *walk, Scope *scope);

static void visit(Walk *walk, Instance *instance)
{
    if (instance->node && instance->node->module)
        walk_scope(walk, scope_inside(instance));
    else
        VEC_PUSH(walk->evaluation->arena, &walk->found, instance);
}

static void walk_scope(Walk *walk, Scope *scope)
{
    const Node *node = scope->node;
    for (size_t i = 0; i < node->module->declaration_count; i++) {
        if (!walk->leads[node->first_vertex + i])
            continue;
        Expansion *expansion = expansion_of(scope, node->module->declarations[i]);
        for (size_t j = 0; j < expansion->count; j++)
            visit(walk, expansion_instance(expansion, j));

        if (expansion->unknown) {
            visit(walk, expansion_placeholder(expansion));
        } else if (expansion->count == 0 && walk->with_absent) {
            Slot muted = {0};
            slots_mute(&walk->evaluation->slots, &muted);
            visit(walk, expansion_placeholder(expansion));
            slots_unmute(&walk->evaluation->slots, &muted);
        }
    }
}

Instances walk_instances(Evaluation *evaluation, Sought *sought, const void *context,
                         bool with_absent)
{
    Walk walk = {evaluation, sought, context, with_absent,
                 .leads =
                     ARENA_ARRAY(evaluation->arena, bool, evaluation->config->tree.vertex_count)};
    mark(&walk, evaluation->root->node);
    walk_scope(&walk, evaluation->root);
    return walk.found;
}

static bool is_call(const Node *node, const Declaration *declaration, const void *context)
{
    (void)context;
    const Node *child = node->children[declaration->index];
    return child && child->kind == NODE_CALL;
}

Instances walk_calls(Evaluation *evaluation, bool with_absent)
{
    return walk_instances(evaluation, is_call, NULL, with_absent);
}
