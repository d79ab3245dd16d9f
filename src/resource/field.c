#include "resource/field.h"

#include <string.h>

#include "resource/resource.h"

static const char *const impact_names[] = {
    [IMPACT_NONE] = "none",
    [IMPACT_IN_PLACE] = "in-place",
    [IMPACT_RESTARTS_CONTROL_PLANE] = "restarts-control-plane",
    [IMPACT_MOVES_NODES] = "resizes",
    [IMPACT_INTERRUPTS] = "interrupts",
    [IMPACT_ROLLS_NODES] = "rolls-nodes",
    [IMPACT_REPLACES] = "replaces",
    [IMPACT_DESTROYS] = "destroys",
};

const char *impact_name(Impact impact)
{
    return impact_names[impact];
}

bool impact_parse(const char *name, Impact *impact)
{
    for (size_t i = IMPACT_IN_PLACE; i < COUNT_OF(impact_names); i++) {
        if (text_equal(name, impact_names[i])) {
            *impact = (Impact)i;
            return true;
        }
    }
    return false;
}

const Field *field_find(const Field *fields, const char *path)
{
    const Field *best = NULL;
    for (const Field *row = fields; row && row->path; row++) {
        if ((row->path[0] == path[0] || !row->path[0]) && field_within(path, row->path) &&
            (!best || strlen(row->path) > strlen(best->path)))
            best = row;
    }
    return best;
}
