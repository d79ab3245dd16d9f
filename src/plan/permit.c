/*
 * What an apply refuses to do, judged for the whole plan before the first write.
 */
#include "plan/planner.h"
#include "resource/compare.h"
#include "resource/kinds.h"

typedef struct Judge {
    Diags *diags;
    const Plan *plan;
    const Strings *allowed;
    Severity severity;
    bool dooms_cluster;
    bool refused;
} Judge;

PRINTF_LIKE(6, 7)
static void refuse(Judge *judge, const Change *change, const char *path, const char *rule,
                   const char *summary, const char *format, ...)
{
    const Resource *written = change->written;
    const Origin *origin = written && path ? resource_origin(written, path) : NULL;
    Range range = origin && origin->range.source ? origin->range
                  : written                      ? written->range
                                                 : NO_RANGE;
    va_list arguments;
    va_start(arguments, format);
    Diag *diag =
        diag_vreport(judge->diags, judge->severity, range, rule, summary, format, arguments);
    va_end(arguments);
    diag->address = text_copy(judge->diags->arena, change->address);
    diag->secret = origin && origin->sensitive;
    judge->refused = true;
}

/* The field that makes the change a replacement, or NULL. */
static const char *cause(const Change *change)
{
    VEC_EACH(difference, &change->differences)
        if (difference->impact >= IMPACT_REPLACES ||
            (change->action == ACTION_UPDATE && text_equal(difference->path, "removeDefaultPool")))
            return difference->key ? difference->field->path : difference->path;
    return NULL;
}

/* What would happen to it, and why, to follow "would be". */
static const char *fate_of(Arena *arena, const Change *change)
{
    if (change->action != ACTION_REPLACE)
        return "destroyed";
    return cause(change) ? text_format(arena, "replaced for the change in %s",
                                       change_input(change, cause(change)))
                         : "replaced";
}

static const char *call_of(const Change *change)
{
    return change->written && change->written->call ? change->written->call : change->address;
}

/* One refusal serves for a whole call. */
static void judge_owners(Judge *judge)
{
    Map told = {0};
    for (int clusters = 1; clusters >= 0; clusters--) {
        VEC_EACH(item, &judge->plan->changes) {
            const Change *change = *item;
            const Change *lead = change->parent && change->parent->owner ? change->parent : change;
            if (change->owner == OWNER_GKEFORM || (change->kind == &cluster_kind) != clusters ||
                map_has(&told, call_of(lead)) || (!change->wanted && judge->refused))
                continue;
            map_put(judge->diags->arena, &told, call_of(lead), change);
            refuse(judge, change, NULL, "not-adopted",
                   change->owner == OWNER_TERRAFORM ? "Terraform manages this"
                                                    : "gkeform did not create this",
                   "The %s of %s %s, so apply will not touch it. Run \"gkeform adopt\" to take it "
                   "over.",
                   change->kind->noun, call_of(change),
                   change->owner == OWNER_TERRAFORM ? "is in Terraform's state"
                                                    : "exists, but is not in gkeform's record");
        }
    }
}

static bool judge_protection(Judge *judge, const Change *change)
{
    bool written = change->written && change->written->lifecycle.deletion_protection;
    bool applied = false;
    VEC_EACH(old, &change->doomed)
        applied |=
            (*old)->deletion_protection && !(change->broken && text_equal((*old)->id, change->id));
    if (!change->doomed.count || (!written && !applied))
        return true;
    const char *fate = fate_of(judge->diags->arena, change);
    if (written && change->broken)
        refuse(judge, change, "deletionProtection", "deletion-protection",
               "Cluster is protected from deletion",
               "The creation of %s failed, and GKE can only delete it. To make it anew, set "
               "deletion_protection = false for one apply.",
               change->address);
    else if (written)
        refuse(judge, change, cause(change) ? cause(change) : "deletionProtection",
               "deletion-protection", "Cluster is protected from deletion",
               "%s would be %s, but deletion_protection is true. If that is meant, first apply "
               "deletion_protection = false with no other change.",
               change->address, fate);
    else
        refuse(
            judge, change, cause(change), "deletion-protection",
            "Cluster is protected from deletion",
            "%s would be %s, but it was last applied with deletion_protection = true. If that is "
            "meant, first apply the call as it was, with deletion_protection = false.",
            change->address, fate);
    return false;
}

/* What the files name in place of a doomed object, which may mean that they are the wrong files. */
typedef enum Instead { INSTEAD_NOTHING, INSTEAD_OTHER_NAME, INSTEAD_OTHER_PROJECT } Instead;

static Instead named_instead(Arena *arena, const Plan *plan, const Change *change, const Owned *old)
{
    const char *project = text_format(arena, "%s/", id_through(arena, old->id, "projects"));
    const char *successor = change->written ? change->written->id : NULL;
    bool any_new = false;
    bool any_near = false;
    VEC_EACH(item, &plan->wanted) {
        const Resource *resource = *item;
        if (resource->kind != old->kind || !resource->id)
            continue;
        if (text_equal(resource->id, old->id))
            return INSTEAD_NOTHING;
        any_new |= !world_owned(plan->world, HOLDER_RECORD, resource->id);
        any_near |= text_starts(resource->id, project);
    }
    if (successor ? !text_starts(successor, project) : any_new && !any_near)
        return INSTEAD_OTHER_PROJECT;
    return any_new && old->kind == &cluster_kind ? INSTEAD_OTHER_NAME : INSTEAD_NOTHING;
}

/* Clusters are what is judged. Only in a destroy that has none do other objects stand for them. */
static Instead mix_up(const Judge *judge, const Change *change)
{
    SCRATCH_ARENA(scratch);
    Instead worst = INSTEAD_NOTHING;
    if (change->kind != &cluster_kind && (judge->dooms_cluster || !judge->plan->options.destroy))
        return worst;
    VEC_EACH(old, &change->doomed) {
        Instead instead = named_instead(scratch, judge->plan, change, *old);
        worst = instead > worst ? instead : worst;
    }
    return worst;
}

static void judge_deletion(Judge *judge, const Change *change)
{
    Arena *arena = judge->diags->arena;
    const PlanOptions *options = &judge->plan->options;
    Instead instead = mix_up(judge, change);
    bool unseen =
        options->unread && !options->destroy && change->kind == &cluster_kind && !change->wanted;
    bool surprises = change_surprises(change);
    bool allowed = options->destroy && instead == INSTEAD_NOTHING && !surprises;
    for (size_t i = 0; judge->allowed && i < judge->allowed->count; i++)
        allowed |= text_equal(judge->allowed->items[i], "all")
                       ? instead != INSTEAD_OTHER_PROJECT && !unseen
                       : address_within(change->address, judge->allowed->items[i]);
    if (allowed)
        return;
    const char *flag = text_format(arena, "-allow-destroy='%s'", change->address);
    if (instead == INSTEAD_OTHER_PROJECT)
        refuse(
            judge, change, cause(change), "project-changed", "The files name another project",
            "%s would be destroyed in the project that it is in, and the files now name another. "
            "That usually means the wrong -var-file or workspace. If it is meant, pass %s; "
            "-allow-destroy=all does not cover it.",
            change->address, flag);
    else if (surprises)
        refuse(judge, change, cause(change), "destroy-not-allowed", "Deletion needs -allow-destroy",
               "%s would be %s, and with it %s, which gkeform does not manage here. If that is "
               "meant, pass %s.",
               change->address, fate_of(arena, change), change_collateral_prose(arena, change),
               flag);
    else if (options->destroy)
        refuse(judge, change, NULL, "destroy-not-allowed", "The files name another cluster",
               "%s would be destroyed, but the files do not name %s. That usually means the wrong "
               "-var-file or workspace. If it is meant, pass %s.",
               change->address, change->id, flag);
    else if (unseen)
        refuse(judge, change, NULL, "call-unseen", "The call may have moved out of sight",
               "%s would be destroyed because its call is gone, but %s could not be read and may "
               "hold it. If it is meant, pass %s; -allow-destroy=all does not cover it.",
               change->address, options->unread, flag);
    else
        refuse(judge, change, cause(change), "destroy-not-allowed", "Deletion needs -allow-destroy",
               "%s would be %s. To go ahead, apply with %s.", change->address,
               change->action == ACTION_UPDATE ? "left without its default pool, which has nodes"
                                               : fate_of(arena, change),
               flag);
}

static bool hosts_us(const Judge *judge, const Change *change)
{
    const char *base =
        json_text_at(change->live ? change->live : change->outgoing, "baseInstanceName");
    const char *suffix = base ? text_after(judge->plan->options.instance, base) : NULL;
    return change->kind == &instance_group_kind && text_starts(suffix, "-") &&
           !text_contains(suffix + 1, "-") &&
           (change->doomed.count || differences_find(&change->differences, "instanceTemplate"));
}

bool plan_permit(Diags *diags, const Plan *plan, const Strings *allowed, Severity severity)
{
    Judge judge = {diags, plan, allowed, severity};
    VEC_EACH(change, &plan->changes)
        judge.dooms_cluster |= (*change)->kind == &cluster_kind && (*change)->doomed.count;
    judge_owners(&judge);
    VEC_EACH(item, &plan->changes) {
        const Change *change = *item;
        bool goes = change->action == ACTION_DELETE || change->action == ACTION_REPLACE;
        if (change->owner != OWNER_GKEFORM || !judge_protection(&judge, change))
            continue;
        if (goes && (node_of(change)->prevented ||
                     (change->written && change->written->lifecycle.prevent_destroy)))
            refuse(&judge, change, cause(change), "prevent-destroy", "Object may not be destroyed",
                   "%s would be destroyed, but its lifecycle block sets prevent_destroy.",
                   change->address);
        else if (hosts_us(&judge, change))
            refuse(&judge, change, NULL, "own-vm", "This would delete the VM that gkeform runs on",
                   "%s would lose its VM in the middle of this run. Run it from another machine.",
                   change->address);
        else if (change->guarded)
            judge_deletion(&judge, change);
    }
    return !judge.refused;
}
