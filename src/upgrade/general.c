/* What any upgrade must look for, found by comparing its two releases. */
#include "upgrade/site.h"

#include <string.h>

typedef struct Survey {
    Arena *arena;
    Site *site;
    const Caller *caller;
    Catalog *catalog;
    const Release *start, *target;
} Survey;

static Finding *ask(const Survey *survey, const char *rule, const char *topic, const char *text)
{
    return site_find(survey->arena, survey->site, survey->caller,
                     (Finding){FINDING_MANUAL, rule, .topic = topic, .text = text});
}

static Admission admitted(const Survey *survey, const Release *release, BindArguments arguments)
{
    Diags *diags = ARENA_NEW(survey->arena, Diags);
    diags->arena = survey->arena;
    Admission admission = {survey->arena, diags, survey->catalog, release};
    admit_arguments(&admission, arguments.items, arguments.count, survey->site->call->range);
    return admission;
}

static bool is_read_at_target(const Survey *survey, const Ignored *ignored)
{
    if (ignored->kind == IGNORED_POOL_KEY)
        return release_pool_key(survey->target, ignored->name) != NULL;
    const ReleaseInput *input = release_input(survey->target, ignored->input);
    const Type *type = input && input->type->element ? input->type->element
                       : input                       ? input->type
                                                     : NULL;
    return type && type->kind == TYPE_OBJECT && type_member(type, ignored->name) &&
           !strchr(ignored->path, '.');
}

/* Pool keys and attributes that the old release passed over, and the new one reads. */
static void find_dormant(const Survey *survey)
{
    Arena *arena = survey->arena;
    Admission old =
        admitted(survey, survey->start, call_bind_arguments(arena, survey->caller->call));
    VEC_EACH(ignored, &old.ignored) {
        if (!is_read_at_target(survey, ignored))
            continue;
        bool key = ignored->kind == IGNORED_POOL_KEY;
        Finding *finding = ask(
            survey, key ? "G1" : "G5", key ? "dormant_pool_keys" : ignored->input,
            text_format(arena,
                        "Release %s ignored %s.%s, and %s reads it. Remove it unless it is wanted.",
                        survey->start->name, ignored->path, ignored->name, survey->target->name));
        finding->range = ignored->range;
        finding->replaces = key ? STAKE_POOLS : STAKE_NONE;
    }
}

static void find_unseen_pools(const Survey *survey)
{
    bool new_keys = false;
    for (size_t i = 0; i < survey->target->pool_key_count; i++)
        new_keys |= !release_pool_key(survey->start, survey->target->pool_keys[i].name);
    for (size_t i = 0; new_keys && i < COUNT_OF(pool_lists); i++) {
        const Argument *argument = call_argument(survey->caller->call, pool_lists[i]);
        const Unknown *unknown = NULL;
        pools_collect(survey->arena, pool_lists[i], argument ? argument->value : NULL,
                      &(PoolPlaces){0}, &unknown);
        if (!unknown)
            continue;
        const char *text =
            text_format(survey->arena,
                        "%s cannot be evaluated, and release %s reads pool keys that %s "
                        "ignored. Check that every key in it is wanted.",
                        pool_lists[i], survey->target->name, survey->start->name);
        ask(survey, "G1", "dormant_pool_keys", text)->uncertain = true;
        if (!site_asks(survey->site, pool_lists[i]))
            ask(survey, "G6", pool_lists[i],
                "Supply the pools with -var, -var-file or -set and run again, to have them "
                "checked.");
    }
}

/* Unlike a module's or Terraform's own, a provider's "~> 4" means "~> 4.0". */
static bool provider_constraint(Arena *arena, const char *name, const char *text,
                                VersionConstraint *constraint)
{
    if (!version_constraint_parse(arena, text, constraint))
        return false;
    VersionTerm *terms = ARENA_ARRAY(arena, VersionTerm, constraint->count);
    for (size_t i = 0; i < constraint->count; i++) {
        terms[i] = constraint->terms[i];
        terms[i].precision += terms[i].precision == 1 && !text_equal(name, "terraform");
    }
    constraint->terms = terms;
    return true;
}

static void check_requirement(const Survey *survey, const Release *release, Requirement written)
{
    Arena *arena = survey->arena;
    const char *name = written.source ? text_last_part(written.source, '/') : written.name;
    for (size_t i = 0; written.version && i < release->provider_count; i++) {
        const ReleaseProvider *needed = &release->providers[i];
        VersionConstraint theirs;
        VersionConstraint ours;
        if (!text_equal(needed->name, name) ||
            !provider_constraint(arena, name, written.version, &theirs) ||
            !provider_constraint(arena, name, needed->constraint, &ours) ||
            version_constraints_meet(&theirs, &ours))
            continue;
        ask(survey, "G3", "provider_version",
            text_format(arena, "%s holds %s to \"%s\", and release %s needs \"%s\".",
                        written.range.source->name, name, written.version, survey->target->name,
                        needed->constraint))
            ->range = written.range;
    }
}

static void find_old_providers(const Survey *survey, const Module *module)
{
    /* A safer cluster needs what the module that it wraps needs. */
    const Release *release = survey->target;
    if (variant_in(survey->catalog, release->variant, "safer"))
        release = catalog_release(survey->catalog,
                                  catalog_variant(survey->catalog, "beta-private-cluster"),
                                  release->version);
    for (size_t i = 0; i < module->requirement_count; i++)
        check_requirement(survey, release, module->requirements[i]);
    for (size_t i = 0; i < module->declaration_count; i++) {
        const Declaration *provider = module->declarations[i];
        const Attribute *version =
            provider->kind == DECLARED_PROVIDER ? body_attribute(provider->body, "version") : NULL;
        if (version && version->expr->value)
            check_requirement(survey, release,
                              (Requirement){provider->block->labels[0], NULL,
                                            version->expr->value->text, version->expr->range});
    }
}

static void find_lost_outputs(const Survey *survey)
{
    for (size_t i = 0; i < survey->start->output_count; i++) {
        const char *name = survey->start->outputs[i].name;
        if (release_output(survey->target, name) || site_asks(survey->site, name))
            continue;
        Range reader = caller_reads_output(survey->caller, name);
        if (reader.source)
            ask(survey, NULL, name,
                text_format(survey->arena, "The output %s is gone. Change what reads it.", name))
                ->range = reader;
    }
}

/* Whatever the new release would still refuse, unless a rule has asked about it. */
static void find_refused(const Survey *survey)
{
    Admission new =
        admitted(survey, survey->target, migration_arguments(&survey->caller->migration));
    VEC_EACH(each, &new.diags->list) {
        const Diag *diag = *each;
        bool asked = false;
        VEC_EACH(finding, &survey->site->findings)
            asked |= text_equal(finding->topic, diag->inputs.items[0]) &&
                     !text_starts(finding->rule, "G");
        if (!asked)
            ask(survey, "G4", diag->inputs.items[0], diag->detail)->range = diag->range;
    }
}

void site_compare_releases(Arena *arena, Site *site, const Caller *caller)
{
    Survey survey = {arena, site, caller, caller->migration.catalog, site->start, site->target};
    /* After an earlier run, what it added would pass for something that the old release ignored. */
    if (version_compare(caller->migration.rewritten, site->start->version) <= 0)
        find_dormant(&survey);
    find_unseen_pools(&survey);
    site_compare_keepers(arena, site, caller);
    size_t count = 0;
    const Module *const *modules = config_modules(caller->root->config, &count);
    for (size_t i = 0; i < count; i++)
        find_old_providers(&survey, modules[i]);
    find_lost_outputs(&survey);
    find_refused(&survey);
}
