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

/* The project that the cluster seems to be leaving for another, or NULL. */
static const char *project_left(Arena *arena, const Change *change, const Map *projects)
{
    VEC_EACH(old, &change->doomed) {
        const char *project = id_part(arena, (*old)->id, "projects");
        if (change->kind == &cluster_kind &&
            (change->wanted ? !text_equal(project, id_part(arena, change->id, "projects"))
                            : projects->entries.count && !map_has(projects, project)))
            return project;
    }
    return NULL;
}

static void judge_deletion(Judge *judge, const Change *change, const Map *projects)
{
    Arena *arena = judge->diags->arena;
    const char *project = project_left(arena, change, projects);
    for (size_t i = 0; judge->allowed && i < judge->allowed->count; i++) {
        const char *allowed = judge->allowed->items[i];
        if (text_equal(allowed, "all") ? !project : address_within(change->address, allowed))
            return;
    }
    const char *flag = text_format(arena, "-allow-destroy='%s'", change->address);
    if (project)
        refuse(
            judge, change, cause(change), "project-changed", "Cluster would leave its project",
            "%s would be destroyed in the project that it is in, and the files now name another. "
            "That usually means the wrong -var-file or workspace. If it is meant, pass %s; "
            "-allow-destroy=all does not cover it.",
            change->address, flag);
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

/* The projects that hold wanted clusters, if any cluster is new. */
static Map cluster_projects(Arena *arena, const Plan *plan)
{
    Map projects = {0};
    bool any_new = false;
    VEC_EACH(change, &plan->changes) {
        if ((*change)->kind == &cluster_kind && (*change)->wanted && (*change)->id) {
            map_put(arena, &projects, id_part(arena, (*change)->id, "projects"), *change);
            any_new |= !(*change)->owned;
        }
    }
    return any_new ? projects : (Map){0};
}

bool plan_permit(Diags *diags, const Plan *plan, const Strings *allowed, Severity severity)
{
    Judge judge = {diags, plan, allowed, severity};
    Map projects = cluster_projects(diags->arena, plan);
    judge_owners(&judge);
    VEC_EACH(item, &plan->changes) {
        const Change *change = *item;
        bool goes = change->action == ACTION_DELETE || change->action == ACTION_REPLACE;
        if (change->owner != OWNER_GKEFORM || !judge_protection(&judge, change))
            continue;
        if (goes && change->written && change->written->lifecycle.prevent_destroy)
            refuse(&judge, change, cause(change), "prevent-destroy", "Object may not be destroyed",
                   "%s would be destroyed, but its lifecycle block sets prevent_destroy.",
                   change->address);
        else if (hosts_us(&judge, change))
            refuse(&judge, change, NULL, "own-vm", "This would delete the VM that gkeform runs on",
                   "%s would lose its VM in the middle of this run. Run it from another machine.",
                   change->address);
        else if (change->guarded && !plan->options.destroy)
            judge_deletion(&judge, change, &projects);
    }
    return !judge.refused;
}
