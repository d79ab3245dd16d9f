#include "online/saved_plan.h"

#include <string.h>

#include "base/codec.h"
#include "base/seal.h"
#include "resource/secrets.h"

#define FORMAT "gkeform-plan"

enum { VERSION = 1, SIZE_LIMIT = 16 << 20, SHORTEST_PART = 6 };

/* The flags that decide what a plan does. */
static const Flag kept_flags[] = {FLAG_VAR,    FLAG_VAR_FILE,   FLAG_SET,     FLAG_STATE,
                                  FLAG_TARGET, FLAG_MAX_IMPACT, FLAG_DESTROY, FLAG_IGNORE,
                                  FLAG_RECORD, FLAG_SANDBOX};

static Flag kept_flag(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(kept_flags); i++)
        if (text_equal(flag_rows[kept_flags[i]].name, name))
            return kept_flags[i];
    return FLAG_NONE;
}

/* Sources that are not files, such as a -var, show in the plan's digest instead. */
static const char *files_digest(Arena *arena, const Config *config)
{
    size_t count = 0;
    const Source *const *sources = config_sources(config, &count);
    Buf all = {.arena = arena};
    for (size_t i = 0; i < count; i++)
        if (sources[i]->name[0] != '<')
            buf_printf(&all, "%s %s\n", sources[i]->name,
                       sha256_hex(arena, (Bytes){sources[i]->text, sources[i]->length}));
    return sha256_hex(arena, bytes_of(buf_text(&all)));
}

/* "-var NAME", without the value. */
static const char *flag_stem(Arena *arena, FlagUse use)
{
    return text_format(arena, "-%s %.*s", flag_rows[use.flag].name, (int)strcspn(use.value, "="),
                       use.value);
}

static bool is_secret(Arena *arena, const Config *config, const Strings *secrets, FlagUse use)
{
    if (use.flag != FLAG_VAR && use.flag != FLAG_SET)
        return false;
    const char *name = text_copy_n(arena, use.value, strcspn(use.value, "="));
    const Declaration *variable = module_find(
        config_root(config), use.flag == FLAG_VAR ? text_format(arena, "var.%s", name) : name);
    const char *value = use.value + strlen(name) + (use.value[strlen(name)] != '\0');
    bool inside = false;
    VEC_EACH(secret, secrets)
        inside |= text_contains(value, *secret) ||
                  (strlen(value) >= SHORTEST_PART && text_contains(*secret, value));
    return inside || (variable && (variable->sensitive || variable->ephemeral));
}

static void save_flags(Arena *arena, const Online *online, const Wanted *wanted, json_t *saved)
{
    Strings secrets = {0};
    VEC_EACH(resource, &wanted->resources)
        secrets_collect(arena, *resource, &secrets);
    json_t *flags = json_array_at(saved, "flags");
    json_t *withheld = json_array_at(saved, "withheld");
    VEC_EACH(use, &online->run->args.flags) {
        const char *name = flag_rows[use->flag].name;
        if (is_secret(arena, online->project->config, &secrets, *use))
            json_array_append(withheld, json_new_text(arena, flag_stem(arena, *use)));
        else if (kept_flag(name))
            json_array_append(flags,
                              json_build(arena, "[s, O]", name, json_new_text(arena, use->value)));
    }
}

bool saved_plan_write(Online *online, const Planned *planned, const char *path)
{
    SCRATCH_ARENA(arena);
    Run *run = online->run;
    PlanDigest digest = plan_digest(arena, planned->plan);
    json_t *saved = json_build(arena, "{s:s, s:i, s:s, s:O, s:I, s:s, s:s, s:O}", "format", FORMAT,
                               "version", VERSION, "gkeform", GKEFORM_VERSION, "record",
                               json_new_text(arena, online->record->store->name), "serial",
                               (json_int_t)online->record->serial, "files",
                               files_digest(arena, online->project->config), "plan", digest.open,
                               "draws", world_draws(online->world));
    json_put_text(saved, "sealed", digest.sensitive ? seal_text(arena, digest.sensitive) : NULL);
    save_flags(arena, online, planned->wanted, saved);
    const char *text = text_format(arena, "%s\n", json_print(arena, saved, JSON_INDENT(2)));

    const char *name = text_last_part(path, '/');
    bool precious = module_file_name_counts(name) || text_contains(name, ".tfstate") ||
                    text_contains(name, ".tfvars") || text_ends(name, ".record.json");
    int error = precious ? 0 : file_replace(path, bytes_of(text), 0600);
    if (precious || error)
        diag_error(&run->diags, NO_RANGE, "saved-plan", "Cannot save the plan", "%s: %s.", path,
                   precious ? "that is the name of a configuration, state or record file"
                            : strerror(error));
    return !precious && !error;
}

static const char *restore_flags(Run *run, const json_t *list)
{
    Args args = {.words = run->args.words};
    for (size_t i = 0; i < json_array_size(list); i++) {
        FlagUse use = {kept_flag(json_text_at(json_array_get(list, i), "0")),
                       json_text_at(json_array_get(list, i), "1")};
        if (!use.flag || !use.value)
            return "it is damaged";
        VEC_PUSH(run->arena, &args.flags, use);
    }
    VEC_EACH(use, &run->args.flags)
        VEC_PUSH(run->arena, &args.flags, *use);
    run->args = args;
    return NULL;
}

/* A variable's default must not quietly stand in for a secret that the plan was made with. */
static const char *lacking_secrets(Run *run, const json_t *saved)
{
    Strings given = {0};
    VEC_EACH(use, &run->args.flags)
        VEC_PUSH(run->arena, &given, flag_stem(run->arena, *use));
    Strings withheld = json_strings_at(run->arena, saved, "withheld");
    VEC_EACH(stem, &withheld)
        if (!strings_contain(&given, *stem))
            return text_format(run->arena, "it holds no sensitive value, so give %s=... again",
                               *stem);
    return NULL;
}

const json_t *saved_plan_read(Run *run, const char *path)
{
    Bytes text = {0};
    int error = file_read(run->arena, path, SIZE_LIMIT, &text);
    const json_t *saved = error ? NULL : json_parse(run->arena, text, NULL);
    const char *problem = NULL;
    if (error)
        problem = strerror(error);
    else if (!text_equal(json_text_at(saved, "format"), FORMAT))
        problem = "it was not written by \"gkeform plan -out\"";
    else if (!text_equal(json_text_at(saved, "gkeform"), GKEFORM_VERSION))
        problem = "another version of gkeform made it, so plan again";
    else
        problem = restore_flags(run, json_at(saved, "flags"));
    problem = problem ? problem : lacking_secrets(run, saved);
    if (problem)
        diag_error(&run->diags, NO_RANGE, "saved-plan", "Cannot use the saved plan", "%s: %s.",
                   path, problem);
    return problem ? NULL : saved;
}

static bool refuse(Online *online, const char *what)
{
    diag_error(&online->run->diags, NO_RANGE, "saved-plan", "The saved plan is stale",
               "%s since it was made. Nothing was changed; run \"gkeform plan\" again.", what);
    return false;
}

bool saved_plan_resume(Online *online, const json_t *saved)
{
    SCRATCH_ARENA(scratch);
    if (!text_equal(json_text_at(saved, "record"), online->record->store->name))
        return refuse(online, "The workspace or the place of the record has changed");
    if (!text_equal(json_text_at(saved, "files"), files_digest(scratch, online->project->config)))
        return refuse(online, "The files have changed");
    if (json_int_at(saved, "serial") != online->record->serial)
        return refuse(online, "Another run has changed the record");
    const char *key = NULL;
    json_t *draw = NULL;
    json_object_foreach(json_at(saved, "draws"), key, draw)
        if (json_is_string(draw))
            json_object_set(world_draws(online->world), key, draw);
    return true;
}

bool saved_plan_holds(Online *online, const json_t *saved, const Plan *plan)
{
    SCRATCH_ARENA(scratch);
    PlanDigest digest = plan_digest(scratch, plan);
    const char *sensitive = seal_open(scratch, json_text_at(saved, "sealed"));
    if (!text_equal(json_text_at(saved, "plan"), digest.open))
        return refuse(online, "The cloud, or a value from outside the files, has changed");
    if (sensitive && !text_equal(sensitive, digest.sensitive))
        return refuse(online, "A sensitive value has changed");
    if (!sensitive && digest.sensitive)
        diag_warning(&online->run->diags, NO_RANGE, "saved-plan",
                     "Sensitive values were not compared",
                     "The key that seals them in the saved plan is not here, so they are applied "
                     "as they are now.");
    return true;
}
