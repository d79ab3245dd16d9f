/*
 * calls.h: what kinds build their requests and steps from.
 *
 * The steps of a change run in the order in which they were added, phase by phase.
 */
#pragma once

#include "resource/step.h"

/* `id` as part of a URL's path. */
const char *id_escape(Arena *arena, const char *id);

/* `id` without its last name, which leaves the collection that holds it. */
const char *id_collection(Arena *arena, const char *id);

/* A request to the object or collection `id` in the API of `resource`, with `suffix` after it. */
Request call_to(Arena *arena, const Resource *resource, const char *method, const char *id,
                const char *suffix, json_t *body);

/* The request that reads the object. */
Request call_locate(Arena *arena, const Resource *resource);

/* Adds the id that the link at `path` names, made whole from the resource's own project. */
void refer_to(Arena *arena, const Resource *resource, const char *path, const char *collection,
              Strings *ids);

/* Adds the id of the service account with that email. */
void refer_to_account(Arena *arena, const char *email, Strings *ids);

/* A step that writes `target`. `label` must differ from the others for that object. */
Step *step_add(Arena *arena, Change *change, const Resource *target, Verb verb, const char *label,
               Request request);

/* These also see to the record. */
Step *step_create(Arena *arena, Change *change, const Owned *entry, Request request);
Step *step_delete(Arena *arena, Change *change, const Owned *old, Request request);

/* Adds `entry` to what a create step makes. */
void step_makes(Arena *arena, Step *step, const Owned *entry);

/* A step that settles `differences`, named after their inputs. */
Step *step_update(Arena *arena, Change *change, Differences differences, Request request);

/* A `destroy` hook: DELETE of the id. */
void destroy_by_id(Arena *arena, Change *change, const Owned *old);

/* Differences that travel in one request, because their rows share an `update`. */
typedef struct Group {
    const Field *field; /* the first of those rows */
    Differences differences;
} Group;

typedef VEC(Group) Groups;

/* In the order of the fields table, but for FIELD_OFF_FIRST. Rows with no `update` are left out. */
Groups groups_of(Arena *arena, const Change *change);

/* The group that a step was made for. */
Group step_group(Arena *arena, const Step *step);

/* The part of `after` that the group sends; an empty value of the right type if there is none. */
json_t *group_value(Arena *arena, const Group *group, const json_t *after);

/* The top-level members that the differences lie in, joined by commas. */
const char *update_mask(Arena *arena, const Differences *differences);
