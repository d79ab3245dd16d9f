/* What the files around a call do with it. */
#include "upgrade/site.h"

#include "config/evaluation.h"

/* A reference to a module block: module.LABEL, and any steps after it. */
typedef struct Mention {
    const Module *module;
    const Expr *expr;
} Mention;

typedef VEC(Mention) MentionList;

struct Mentions {
    Arena *arena;
    const Module *module; /* being read */
    Map of_modules;       /* a label to the MentionList of the module blocks that have it */
    Map attributes;       /* a name to the first expression with such a step */
};

static const char *step_name(const TraversalStep *step)
{
    if (step->kind == TRAVERSE_ATTRIBUTE)
        return step->name;
    return step->key ? step->key->text : NULL;
}

static void note_expression(void *context, const Expr *expr)
{
    Mentions *mentions = context;
    if (expr->kind != EXPR_REFERENCE && expr->kind != EXPR_TRAVERSAL)
        return;
    bool module = expr->kind == EXPR_REFERENCE && text_equal(expr->name, "module");
    const char *label = module && expr->count > 0 ? step_name(&expr->steps[0]) : NULL;
    if (label && !map_has(&mentions->of_modules, label))
        map_put(mentions->arena, &mentions->of_modules, label,
                ARENA_NEW(mentions->arena, MentionList));
    MentionList *list = map_get(&mentions->of_modules, label);
    if (list)
        VEC_PUSH(mentions->arena, list, (Mention){mentions->module, expr});
    for (size_t i = module; i < expr->count; i++) {
        const char *name = step_name(&expr->steps[i]);
        if (name && !map_has(&mentions->attributes, name))
            map_put(mentions->arena, &mentions->attributes, name, expr);
    }
}

static void note_body(Mentions *mentions, const Body *body)
{
    for (size_t i = 0; i < body->attribute_count; i++) {
        if (!text_equal(body->attributes[i].name, "depends_on"))
            expr_walk(body->attributes[i].expr, note_expression, mentions);
    }
    for (size_t i = 0; i < body->block_count; i++) {
        if (!text_in(body->blocks[i].type, WORDS("moved", "removed", "import")))
            note_body(mentions, body->blocks[i].body);
    }
}

const Mentions *mentions_collect(Arena *arena, const Config *config)
{
    Mentions *mentions = ARENA_NEW(arena, Mentions);
    mentions->arena = arena;
    size_t count = 0;
    const Module *const *modules = config_modules(config, &count);
    for (size_t i = 0; i < count; i++) {
        mentions->module = modules[i];
        for (size_t j = 0; j < modules[i]->file_count; j++)
            note_body(mentions, modules[i]->files[j].body);
    }
    return mentions;
}

/* Once the call is passed on whole, any attribute of that name may be its output. */
Range caller_reads_output(const Caller *caller, const char *output)
{
    bool passed_on = false;
    const MentionList *list =
        map_get(&caller->mentions->of_modules, caller->call->declaration->name);
    if (!list)
        return NO_RANGE;
    VEC_EACH(mention, list) {
        const Expr *expr = mention->expr;
        if (mention->module != caller->call->module)
            continue;
        bool names_output = false;
        for (size_t i = 1; i < expr->count && !names_output; i++) {
            if (text_equal(step_name(&expr->steps[i]), output))
                return expr->range;
            names_output = expr->steps[i].kind == TRAVERSE_ATTRIBUTE;
        }
        passed_on |= !names_output;
    }
    const Expr *reader = passed_on ? map_get(&caller->mentions->attributes, output) : NULL;
    return reader ? reader->range : NO_RANGE;
}

typedef struct Probe {
    Arena *arena;
    const Caller *caller;
    const char *output;
} Probe;

/* The outputs of the probed call, of which one is sensitive. */
static const Value *probe_outputs(void *context, const Call *call)
{
    const Probe *probe = context;
    Arena *arena = probe->arena;
    const Release *release = probe->caller->migration.start;
    if (!text_equal(call->address, probe->caller->call->address))
        return NULL;
    ValueEntry *entries = ARENA_ARRAY(arena, ValueEntry, release->output_count);
    for (size_t i = 0; i < release->output_count; i++) {
        const char *name = release->outputs[i].name;
        entries[i] = (ValueEntry){name, value_mark(arena, value_pending(arena, &type_any, NULL),
                                                   text_equal(name, probe->output))};
    }
    return value_object(arena, entries, release->output_count);
}

/* Marks the output, and finds a root output that the mark reaches and that is not sensitive. */
static Range exposes_output(const Caller *caller, const char *output)
{
    SCRATCH_ARENA(arena);
    const Config *config = caller->root->config;
    const Module *root = config_root(config);
    Probe probe = {arena, caller, output};
    Resolver resolver = {.context = &probe, .call_outputs = probe_outputs};
    Diags diags = {.arena = arena};
    Evaluation *evaluation = evaluation_start(arena, &diags, config, &resolver);
    for (size_t i = 0; i < root->declaration_count; i++) {
        const Declaration *declared = root->declarations[i];
        if (declared->kind == DECLARED_OUTPUT && !declared->sensitive && declared->expr &&
            evaluation_expression(evaluation, declared->expr)->has_sensitive)
            return declared->expr->range;
    }
    return NO_RANGE;
}

static Range loads_config_file(const Config *config)
{
    size_t count = 0;
    const Module *const *modules = config_modules(config, &count);
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < modules[i]->declaration_count; j++) {
            const Declaration *provider = modules[i]->declarations[j];
            if (provider->kind != DECLARED_PROVIDER ||
                !text_equal(provider->block->labels[0], "kubernetes"))
                continue;
            const Attribute *argument = body_attribute(provider->body, "load_config_file");
            if (argument)
                return argument->range;
        }
    }
    return NO_RANGE;
}

Range caller_find_file_condition(const void *context, const MigrationRule *rule)
{
    const Caller *caller = context;
    if (rule->file_condition == IF_LOAD_CONFIG_FILE)
        return loads_config_file(caller->root->config);
    Range reader = caller_reads_output(caller, rule->output);
    if (reader.source && rule->file_condition == IF_OUTPUT_EXPOSED)
        return exposes_output(caller, rule->output);
    return reader;
}
