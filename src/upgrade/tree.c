/* What the files around a call do with it. */
#include "upgrade/site.h"

#include "config/evaluation.h"

typedef struct Search {
    const char *label; /* of the module block */
    const char *output;
    Range direct;    /* module.LABEL.OUTPUT */
    bool passed_on;  /* the call is used whole */
    Range attribute; /* any .OUTPUT at all */
} Search;

static const char *step_name(const TraversalStep *step)
{
    if (step->kind == TRAVERSE_ATTRIBUTE)
        return step->name;
    return step->key ? step->key->text : NULL;
}

static void look_at(void *context, const Expr *expr)
{
    Search *search = context;
    if (expr->kind != EXPR_REFERENCE && expr->kind != EXPR_TRAVERSAL)
        return;
    bool ours = search->label && expr->kind == EXPR_REFERENCE && text_equal(expr->name, "module") &&
                expr->count > 0 && text_equal(step_name(&expr->steps[0]), search->label);
    bool names_output = false;
    for (size_t i = ours; i < expr->count; i++) {
        bool found = text_equal(step_name(&expr->steps[i]), search->output);
        if (found && !search->attribute.source)
            search->attribute = expr->range;
        if (found && ours && !names_output && !search->direct.source)
            search->direct = expr->range;
        names_output |= expr->steps[i].kind == TRAVERSE_ATTRIBUTE;
    }
    search->passed_on |= ours && !names_output;
}

static void search_body(Search *search, const Body *body)
{
    for (size_t i = 0; i < body->attribute_count; i++) {
        if (!text_equal(body->attributes[i].name, "depends_on"))
            expr_walk(body->attributes[i].expr, look_at, search);
    }
    for (size_t i = 0; i < body->block_count; i++) {
        if (!text_in(body->blocks[i].type, WORDS("moved", "removed", "import")))
            search_body(search, body->blocks[i].body);
    }
}

/* Once the call is passed on whole, any attribute of that name may be its output. */
Range caller_reads_output(const Caller *caller, const char *output)
{
    Search search = {.output = output};
    size_t count = 0;
    const Module *const *modules = config_modules(caller->root->config, &count);
    for (size_t i = 0; i < count; i++) {
        search.label = modules[i] == caller->call->module ? caller->call->declaration->name : NULL;
        for (size_t j = 0; j < modules[i]->file_count; j++)
            search_body(&search, modules[i]->files[j].body);
    }
    if (search.direct.source || !search.passed_on)
        return search.direct;
    return search.attribute;
}

typedef struct Probe {
    const Caller *caller;
    const char *output;
} Probe;

/* The outputs of the probed call, of which one is sensitive. */
static const Value *probe_outputs(void *context, const Call *call)
{
    const Probe *probe = context;
    Arena *arena = probe->caller->migration.arena;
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

/* Marks the output, and sees whether the mark reaches a root output that is not sensitive. */
static bool exposes_output(const Caller *caller, const char *output)
{
    Arena *arena = caller->migration.arena;
    const Config *config = caller->root->config;
    const Module *root = config_root(config);
    Probe probe = {caller, output};
    Resolver resolver = {.context = &probe, .call_outputs = probe_outputs};
    Diags diags = {.arena = arena};
    Evaluation *evaluation = evaluation_start(arena, &diags, config, &resolver);
    for (size_t i = 0; i < root->declaration_count; i++) {
        const Declaration *declared = root->declarations[i];
        if (declared->kind == DECLARED_OUTPUT && !declared->sensitive && declared->expr &&
            evaluation_expression(evaluation, declared->expr)->has_sensitive)
            return true;
    }
    return false;
}

static bool loads_config_file(const Config *config)
{
    size_t count = 0;
    const Module *const *modules = config_modules(config, &count);
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < modules[i]->declaration_count; j++) {
            const Declaration *provider = modules[i]->declarations[j];
            if (provider->kind == DECLARED_PROVIDER &&
                text_equal(provider->block->labels[0], "kubernetes") &&
                body_attribute(provider->body, "load_config_file"))
                return true;
        }
    }
    return false;
}

bool caller_surroundings(const void *context, const Rule *rule)
{
    const Caller *caller = context;
    if (rule->circumstance == IF_LOAD_CONFIG_FILE)
        return loads_config_file(caller->root->config);
    return caller_reads_output(caller, rule->output).source &&
           (rule->circumstance == IF_OUTPUT_READ || exposes_output(caller, rule->output));
}
