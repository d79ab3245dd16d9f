#include "engine/holders.h"

#include "resource/lookup.h"

/* Every cluster comes with "default", and GKE makes others of its own. */
static bool comes_with_cluster(Arena *arena, const char *id)
{
    const char *name = id_part(arena, id, "namespaces");
    return text_equal(name, "default") || text_starts(name, "kube-") || text_starts(name, "gke-") ||
           text_starts(name, "gmp-");
}

void holders_check(Inspection *self, const Change *change)
{
    if (!change->id || !change->wanted || change->action == ACTION_NONE || change->live)
        return;
    Resources holders = kind_holders(self->arena, change->wanted);
    /* The object that it is a part of may be one that only the write can find. */
    if (holders.count && (change->kind->flags & KIND_SHARED))
        holders.count--;
    bool in_new_object = false;
    VEC_EACH(item, &holders) {
        const Resource *holder = *item;
        const Change *maker = map_get(&self->made, holder->id);
        if (maker || comes_with_cluster(self->arena, holder->id)) {
            in_new_object |= maker && maker->action != ACTION_UPDATE;
            continue;
        }
        if (!in_new_object && lookup_live(self->arena, self->world, holder).state != READ_ABSENT)
            continue;
        inspection_fault(self, change->wanted, "id", "parent-absent",
                         text_format(self->arena, "The %s does not exist", holder->kind->noun),
                         "%s needs the %s \"%s\", which is not there and which this plan does not "
                         "make. Create it first. If that needs part of this plan, apply that part "
                         "with -target.",
                         change->address, holder->kind->noun, text_last_part(holder->id, '/'));
        return;
    }
}
