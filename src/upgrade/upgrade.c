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
    MAP_EACH(entry, &migration->slots) {
        const Slot *slot = entry->value;
        if (slot->value)
            VEC_PUSH(migration->arena, &arguments, (BindArgument){entry->key, slot->value});
    }
    return arguments;
}

static Site *site_for(Arena *arena, const UpgradeRequest *request, Upgrade *upgrade,
                      const Call *call)
{
    const char *path = call->range.source->name;
    const char *real = request->real_path ? request->real_path(arena, path) : NULL;
    const char *file = real ? real : path;
    VEC_EACH(site, &upgrade->sites) {
        if (text_equal((*site)->file, file) && (*site)->call->range.start == call->range.start)
            return *site;
    }
    Site *site = ARENA_NEW(arena, Site);
    *site = (Site){call, file};
    VEC_PUSH(arena, &upgrade->sites, site);
    return site;
}

static bool gather(Arena *arena, Diags *diags, const UpgradeRequest *request,
                   const UpgradeRoot *root, Upgrade *upgrade)
{
    Diags *found = ARENA_NEW(arena, Diags);
    found->arena = arena;
    size_t count = 0;
    const Call *const *calls = root->config ? root_calls(arena, found, root, &count) : NULL;
    if (diags_failed(found)) {
        if (!root->var_file)
            diags_append(diags, found);
        return root->var_file != NULL;
    }
    for (size_t i = 0; i < count; i++) {
        const char *name = calls[i]->address;
        if (root->dir)
            name = text_format(arena, "%s:%s", root->dir, name);
        Site *site = site_for(arena, request, upgrade, calls[i]);
        VEC_PUSH(arena, &site->callers, (Caller){name, root, calls[i]});
        map_put(arena, &site->names, name, NULL);
    }
    return true;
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
                                        .surroundings = caller_surroundings,
                                        .context = caller};
        migrate(&caller->migration, arguments.items, arguments.count);
    }
}

/* An argument that the start lacks and the target has, if the rules would change anything. */
static const char *sign_of_later_release(const Site *site, const Release *target)
{
    const Migration *migration = &site->callers.items[0].migration;
    bool rewrites = false;
    for (size_t i = 0; i < migration_rule_count; i++)
        rewrites |= migration->outcomes[i].touches && rule_rewrites(&migration_rules[i]);
    if (!rewrites || version_compare(migration->rewritten, site->start->version) > 0)
        return NULL;
    for (size_t i = 0; i < site->call->argument_count; i++) {
        const char *name = site->call->arguments[i].name;
        if (!release_input(site->start, name) && release_input(target, name))
            return name;
    }
    return NULL;
}

/* -from is said of a whole directory, and pinning old defaults would harm a call that is newer. */
static bool contradicts_from(Arena *arena, Site *site, const Release *target)
{
    const char *input = sign_of_later_release(site, target);
    if (!input)
        return false;
    const char *text =
        text_format(arena,
                    "The call sets %s, which release %s lacks, so it was left as it is. "
                    "If it was written for that release all the same, take the "
                    "argument out and run again.",
                    input, site->start->name);
    site_find(arena, site, NULL, (Finding){FINDING_MANUAL, .topic = "start_release", .text = text});
    return true;
}

static bool upgrade_site(Arena *arena, Diags *diags, const UpgradeRequest *request, Site *site)
{
    Version target;
    Pointer pointer = {0};
    if (!site_span(arena, diags, request, site, &target, &pointer))
        return false;
    site->target = site->start;
    if (version_compare(site->start->version, target) >= 0)
        return true;

    migrate_callers(arena, request, site, target);
    const Release *reached =
        catalog_release(request->catalog, site->callers.items[0].migration.variant, target);
    if (reached && request->from && contradicts_from(arena, site, reached))
        return true;
    if (reached) {
        site->target = reached;
        site_rewrite(arena, site, pointer);
    }
    for (size_t rule = 0; rule < migration_rule_count; rule++) {
        VEC_EACH(caller, &site->callers)
            site_report_rule(arena, site, caller, rule);
    }
    for (size_t i = 0; reached && i < site->callers.count; i++)
        site_compare_releases(arena, site, &site->callers.items[i]);
    return true;
}

/* Joins the rewritten blocks of the file that holds the site at `first`, if it is the first such.
 */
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
             (FileChange){source->name, {source->text, source->length}, after});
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
    bool ok = true;
    VEC_EACH(root, &request->roots)
        ok &= gather(arena, diags, request, root, upgrade);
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
