#include "online/saved_plan.h"

#include <errno.h>
#include <string.h>

#include "base/codec.h"
#include "base/file_write.h"
#include "base/seal.h"

#define FORMAT "gkeform-plan"

enum { VERSION = 1, SIZE_LIMIT = 16 << 20 };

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

/* A script may give one name to both programs' plans. Terraform's is a zip archive. */
static bool holds_no_more_than_a_plan(Arena *arena, const char *path)
{
    Bytes old = {0};
    int error = file_read_regular(arena, path, SIZE_LIMIT, &old);
    if (error || old.length == 0)
        return !error || error == ENOENT;
    if (text_starts(old.data, "PK\3\4"))
        return memmem(old.data, old.length, "tfplan", strlen("tfplan")) != NULL;
    return text_equal(json_text_at(json_parse(arena, old, NULL), "format"), FORMAT);
}

/* Returns why it failed, or NULL. */
static const char *save(Arena *arena, const char *path, const char *text)
{
    int error = file_check_output(path);
    if (!error && !holds_no_more_than_a_plan(arena, path))
        return "it holds something other than a saved plan. Delete it, or choose another name";
    if (!error)
        error = file_replace(path, bytes_of(text), 0600);
    return error ? file_error_text(error) : NULL;
}

bool saved_plan_write(Online *online, const Planned *planned, json_t *command, const char *path)
{
    SCRATCH_ARENA(arena);
    PlanDigest digest = plan_digest(arena, planned->plan);
    json_t *saved = json_build(arena, "{s:s, s:i, s:s, s:O, s:I, s:s, s:s, s:O}", "format", FORMAT,
                               "version", VERSION, "gkeform", GKEFORM_VERSION, "record",
                               json_new_text(arena, online->record->store->name), "serial",
                               (json_int_t)online->record->serial, "files",
                               files_digest(arena, online->project->config), "plan", digest.open,
                               "draws", world_suffixes(online->world));
    json_put_text(saved, "sealed", digest.sensitive ? seal_text(arena, digest.sensitive) : NULL);
    json_object_update(saved, command);
    const char *text = text_format(arena, "%s\n", json_print(arena, saved, JSON_INDENT(2)));

    const char *problem = save(arena, path, text);
    if (problem)
        diag_error(online->diags, NO_RANGE, "saved-plan", "Cannot save the plan", "%s: %s.", path,
                   problem);
    return !problem;
}

void saved_plan_refuse(Diags *diags, const char *path, const char *problem)
{
    diag_error(diags, NO_RANGE, "saved-plan", "Cannot use the saved plan", "%s: %s.", path,
               problem);
}

const json_t *saved_plan_read(Arena *arena, Diags *diags, const char *path)
{
    Bytes text = {0};
    int error = file_read(arena, path, SIZE_LIMIT, &text);
    const char *fault = NULL;
    const json_t *saved = error ? NULL : json_parse(arena, text, &fault);
    const char *problem = NULL;
    if (error)
        problem = file_error_text(error);
    else if (!saved && !text_starts(text.data, "PK"))
        problem = text_format(arena, "it is not as \"gkeform plan -out\" wrote it: %s", fault);
    else if (!text_equal(json_text_at(saved, "format"), FORMAT))
        problem = "it was not written by \"gkeform plan -out\"";
    else if (!text_equal(json_text_at(saved, "gkeform"), GKEFORM_VERSION))
        problem = "another version of gkeform made it, so plan again";
    if (problem)
        saved_plan_refuse(diags, path, problem);
    return problem ? NULL : saved;
}

static bool refuse(Online *online, const char *what)
{
    diag_error(online->diags, NO_RANGE, "saved-plan", "The saved plan is stale",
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
    json_t *suffix = NULL;
    json_object_foreach(json_at(saved, "draws"), key, suffix)
        if (json_is_string(suffix))
            json_object_set(world_suffixes(online->world), key, suffix);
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
        diag_warning(online->diags, NO_RANGE, "saved-plan", "Sensitive values were not compared",
                     "The key that seals them in the saved plan is not here, so they are applied "
                     "as they are now.");
    return true;
}
