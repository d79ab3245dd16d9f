/*
 * planning.h: plans made against a cloud that is a table of replies, for the tests of plan/.
 *
 * JSON here is written with single quotes, to keep it readable inside C strings.
 */
#pragma once

#include "plan/plan.h"
#include "resource/kinds.h"

#define PROJECT "projects/p"
#define CLUSTER PROJECT "/locations/l/clusters/c"

typedef struct Bench {
    Arena *arena;
    World *world;
    Diags diags;
    Resources wanted;
    Map replies; /* by the path of a request, without its query; all else is 404 */
    PlanOptions options;
    size_t reads, rounds;
} Bench;

Bench *bench_new(Arena *arena);

json_t *bench_json(Arena *arena, const char *text);

/* Adds a wanted resource with the address TYPE.`name`. */
Resource *bench_want(Bench *bench, const Kind *kind, const char *name, const char *id,
                     const char *body);

/* Adds an entry to the record. `fields` is a list with commas, or NULL. */
Owned *bench_own(Bench *bench, const Kind *kind, const char *name, const char *id,
                 const char *fields);

void bench_reply(Bench *bench, const char *path, const char *body);

/* Makes `cluster`, with a name and a location added, the only one in the project. */
void bench_cluster(Bench *bench, const char *cluster);

/* Answers the reads that `world` has noted, from the table. Returns how many there were. */
size_t bench_answer(const Bench *bench, World *world);

/* Plans until every read is answered, and checks that the steps form a sound graph. */
Plan *bench_plan(Bench *bench);

/* Each request on a line, as METHOD, the last part of its path and its body. */
const char *bench_requests(const Bench *bench, const Plan *plan);

/* The rules of the diagnostics, joined by commas. */
const char *bench_rules(const Bench *bench);

/* Whether `later` can only run after `earlier`; each is found by part of its key. */
bool bench_follows(const Plan *plan, const char *later, const char *earlier);
