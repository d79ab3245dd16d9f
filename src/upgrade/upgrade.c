#include "upgrade/site.h"

#include "config/address.h"
#include "config/evaluation.h"

const Call *const *root_calls(Arena *arena, Diags *diags, const UpgradeRoot *root, size_t *count)
{
    Resolver resolver = {.state = root->state};
    return evaluation_all_calls(evaluation_start(arena, diags, root->config, &resolver), count);
}

BindArguments call_bind_arguments(Arena *arena, const Call *call)
{
    BindArguments arguments = {0};
    for (size_t i = 0; i < call->argument_count; i++) {
        const Argument *argument = &call->arguments[i];
        VEC_PUSH(arena, &arguments,
                 (BindArgument){argument->name, argument->value, argument->range});
    }
    return arguments;
}

BindArguments migration_arguments(const Migration *migration)
{
    BindArguments arguments = {0};
    MAP_EACH(entry, &migration->arguments) {
        const MigratedArgument *argument = entry->value;
        if (argument->value)
            VEC_PUSH(migration->arena, &arguments, (BindArgument){entry->key, argument->value});
    }
    return arguments;
}

/* NULL for a block that is not to be upgraded. */
static Site *site_for(Arena *arena, const UpgradeRoot *root, Upgrade *upgrade, Map *by_place,
                      const Call *call)
{
    const char *file = fs_real_path(config_fs(root->config), arena, call->range.source->name);
    const char *place = text_format(arena, "%u %s", (unsigned)call->range.start, file);
    if (map_has(by_place, place) || root->shares_only)
        return map_get(by_place, place);
    Site *site = ARENA_NEW(arena, Site);
    *site = (Site){call, file};
    VEC_PUSH(arena, &upgrade->sites, site);
    map_put(arena, by_place, place, site);
    return site;
}

static bool gather(Arena *arena, Diags *diags, const UpgradeRequest *request,
                   const UpgradeRoot *root, Upgrade *upgrade, Map *by_place)
{
    Diags *found = ARENA_NEW(arena, Diags);
    found->arena = arena;
    size_t count = 0;
    const Call *const *calls = root->config ? root_calls(arena, found, root, &count) : NULL;
    if (diags_failed(found)) {
        bool optional = root->var_file || root->shares_only;
        if (!optional)
            diags_append(request->passed_over ? request->passed_over : diags, found);
        return optional || request->passed_over;
    }
    const Mentions *mentions = count ? mentions_collect(arena, root->config) : NULL;
    for (size_t i = 0; i < count; i++) {
        const char *name = calls[i]->address;
        if (root->dir)
            name = text_format(arena, "%s:%s", root->dir, name);
        Site *site = site_for(arena, root, upgrade, by_place, calls[i]);
        if (!site)
            continue;
        VEC_PUSH(arena, &site->callers, (Caller){name, root, calls[i], mentions});
        map_put(arena, &site->names, name, NULL);
    }
    return true;
}

/*
 * In a wrapper, the arguments that come from its variables. A directory below one called modules
 * counts as a wrapper even when it is upgraded by itself.
 */
static Strings open_arguments(Arena *arena, const Site *site, const Caller *caller)
{
    const Call *call = caller->call;
    bool wrapped =
        call->module != config_root(caller->root->config) || text_contains(site->file, "/modules/");
    Strings names = {0};
    for (size_t i = 0; wrapped && i < call->argument_count; i++) {
        size_t variables = 0;
        call_variables(call, &call->arguments[i], &variables);
        if (variables > 0)
            VEC_PUSH(arena, &names, call->arguments[i].name);
    }
    return names;
}

static void migrate_callers(Arena *arena, const UpgradeRequest *request, Site *site, Version target)
{
    Version rewritten = request->from ? site_rewritten_through(arena, site) : (Version){0};
    if (version_compare(rewritten, target) > 0)
        rewritten = (Version){0};
    VEC_EACH(caller, &site->callers) {
        BindArguments arguments = call_bind_arguments(arena, caller->call);
        caller->migration = (Migration){.arena = arena,
                                        .catalog = request->catalog,
                                        .start = site->start,
                                        .target = target,
                                        .rewritten = rewritten,
                                        .find_file_condition = caller_find_file_condition,
                                        .context = caller,
                                        .open = open_arguments(arena, site, caller)};
        migrate(&caller->migration, arguments.items, arguments.count);
    }
}

static bool upgrade_site(Arena *arena, Diags *diags, const UpgradeRequest *request, Site *site)
{
    Version target;
    SourceAndVersion updated = {0};
    if (!site_choose_target(arena, diags, request, site, &target, &updated))
        return false;
    site->target = site->start;
    if (version_compare(site->start->version, target) >= 0) {
        site_check_start(arena, request->catalog, site);
        return true;
    }

    migrate_callers(arena, request, site, target);
    const Release *reached =
        catalog_release(request->catalog, site->callers.items[0].migration.variant, target);
    if (reached && request->from && site_contradicts_from(arena, site, reached))
        return true;
    if (reached) {
        site->target = reached;
        site_rewrite(arena, site, updated);
    }
    for (size_t rule = 0; rule < migration_rule_count; rule++) {
        VEC_EACH(caller, &site->callers)
            site_report_rule(arena, site, caller, rule);
    }
    for (size_t i = 0; reached && i < site->callers.count; i++)
        site_compare_releases(arena, site, &site->callers.items[i]);
    return true;
}

/* Joins the rewritten blocks of the file that holds the site at `first`, unless that is done. */
static void change_file(Arena *arena, Upgrade *upgrade, size_t first)
{
    const Site *lead = upgrade->sites.items[first];
    const Source *source = lead->call->range.source;
    if (!lead->text || map_has(&upgrade->overlay, source->name))
        return;
    Edits edits = {arena, source};
    Strings paths = {0};
    VEC_EACH(each, &upgrade->sites) {
        const Site *site = *each;
        if (!site->text || !text_equal(site->file, lead->file))
            continue;
        Range block = site->call->declaration->block->range;
        VEC_PUSH(arena, &edits.list, (Edit){block.start, block.end, site->text});
        VEC_EACH(caller, &site->callers)
            strings_add_once(arena, &paths, caller->call->range.source->name);
    }
    Bytes after = edits_apply(&edits);
    VEC_PUSH(arena, &upgrade->changes,
             (FileChange){source->name, {source->text, source->length}, after, source});
    VEC_EACH(path, &paths)
        map_put(arena, &upgrade->overlay, *path, after.data);
}

/* A block is kept with all its callers, since one text serves them all. */
static bool select_call(Diags *diags, Upgrade *upgrade, const char *address)
{
    size_t kept = 0;
    VEC_EACH(site, &upgrade->sites) {
        bool chosen = false;
        VEC_EACH(caller, &(*site)->callers)
            chosen |= text_equal(caller->name, address) ||
                      address_contains(address, caller->call->address);
        if (chosen)
            upgrade->sites.items[kept++] = *site;
    }
    upgrade->sites.count = kept;
    if (kept == 0)
        diag_error(diags, NO_RANGE, "unknown-call", "No such call",
                   "%s is no call of the GKE module here. `gkeform inputs` lists them.", address);
    return kept > 0;
}

const Upgrade *upgrade_plan(Arena *arena, Diags *diags, const UpgradeRequest *request)
{
    Upgrade *upgrade = ARENA_NEW(arena, Upgrade);
    Map by_place = {0}; /* of the sites */
    bool ok = true;
    VEC_EACH(root, &request->roots)
        ok &= gather(arena, diags, request, root, upgrade, &by_place);
    if (!ok || (request->call && !select_call(diags, upgrade, request->call)))
        return NULL;
    VEC_EACH(site, &upgrade->sites)
        ok &= upgrade_site(arena, diags, request, *site);
    for (size_t i = 0; ok && i < upgrade->sites.count; i++)
        change_file(arena, upgrade, i);
    return ok ? upgrade : NULL;
}

bool upgrade_needs_person(const Upgrade *upgrade)
{
    VEC_EACH(site, &upgrade->sites) {
        VEC_EACH(finding, &(*site)->findings) {
            if (finding->kind == FINDING_MANUAL)
                return true;
        }
    }
    return false;
}
