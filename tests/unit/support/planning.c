#include "tests/unit/support/planning.h"

#include <string.h>

#include "tests/unit/unit.h"

Bench *bench_new(Arena *arena)
{
    Bench *bench = ARENA_NEW(arena, Bench);
    *bench = (Bench){arena, world_new(arena), {.arena = arena}};
    return bench;
}

json_t *bench_json(Arena *arena, const char *text)
{
    const char *problem = NULL;
    json_t *json = json_parse(arena, bytes_of(text_replace(arena, text, "'", "\"")), &problem);
    if (!json)
        fail_msg("%s: %s", problem, text);
    return json;
}

Resource *bench_want(Bench *bench, const Kind *kind, const char *name, const char *id,
                     const char *body)
{
    Resource *resource =
        resource_new(bench->arena, kind, text_format(bench->arena, "%s.%s", kind->type, name));
    resource->call = resource->address;
    resource->id = id;
    resource->body = bench_json(bench->arena, body);
    VEC_PUSH(bench->arena, &bench->wanted, resource);
    return resource;
}

Owned *bench_own(Bench *bench, const Kind *kind, const char *name, const char *id,
                 const char *fields)
{
    Owned *owned = ARENA_NEW(bench->arena, Owned);
    *owned = (Owned){kind, id, text_format(bench->arena, "%s.%s", kind->type, name)};
    if (fields)
        owned->fields = text_split(bench->arena, fields, ',');
    world_own(bench->world, HOLDER_RECORD, owned);
    return owned;
}

void bench_reply(Bench *bench, const char *path, const char *body)
{
    map_put(bench->arena, &bench->replies, path, bench_json(bench->arena, body));
}

void bench_cluster(Bench *bench, const char *cluster)
{
    json_t *live = bench_json(bench->arena, cluster);
    json_put_text(live, "name", "c");
    json_put_text(live, "location", "l");
    map_put(bench->arena, &bench->replies, "/v1/" PROJECT "/locations/-/clusters",
            json_build(bench->arena, "{s[O]}", "clusters", live));
    map_put(bench->arena, &bench->replies, "/v1/" CLUSTER, live);
}

static void check_graph(Arena *arena, const Plan *plan)
{
    Map keys = {0};
    for (size_t i = 0; i < plan->steps.count; i++) {
        const Step *step = plan->steps.items[i];
        assert_int_equal(step->index, i);
        if (map_has(&keys, step->key))
            fail_msg("two steps have the key %s", step->key);
        map_put(arena, &keys, step->key, step);
        VEC_EACH(earlier, &step->after) {
            assert_true(*earlier < i);
            assert_true(plan->steps.items[*earlier]->phase <= step->phase);
            assert_true(step->pending || !plan->steps.items[*earlier]->pending);
        }
    }
}

size_t bench_answer(const Bench *bench, World *world)
{
    Requests reads = world_take_unanswered(world);
    VEC_EACH(request, &reads) {
        json_t *reply = map_get(
            &bench->replies, text_copy_n(bench->arena, request->path, strcspn(request->path, "?")));
        int code = (int)json_int_at(reply, "error.code");
        world_answer(world, *request, code ? code : reply ? 200 : 404, reply);
    }
    return reads.count;
}

Plan *bench_plan(Bench *bench)
{
    Arena *arena = bench->arena;
    world_forget_all(bench->world);
    for (bench->reads = bench->rounds = 0;; bench->rounds++) {
        bench->diags = (Diags){.arena = arena};
        Plan *plan = plan_make(arena, &bench->diags, bench->world, &bench->wanted, &bench->options);
        size_t reads = bench_answer(bench, bench->world);
        assert_int_equal(plan->incomplete, reads > 0);
        if (!reads) {
            check_graph(arena, plan);
            return plan;
        }
        bench->reads += reads;
    }
}

const char *bench_requests(const Bench *bench, const Plan *plan)
{
    Buf out = {.arena = bench->arena};
    VEC_EACH(step, &plan->steps) {
        const Request *request = &(*step)->request;
        if (!request->method)
            continue;
        buf_printf(&out, "%s %s", request->method, text_last_part(request->path, '/'));
        if (request->body)
            buf_printf(&out, " %s",
                       json_print(out.arena, request->body, JSON_COMPACT | JSON_SORT_KEYS));
        buf_add(&out, "\n");
    }
    return text_replace(out.arena, buf_text(&out), "\"", "'");
}

const char *bench_rules(const Bench *bench)
{
    Strings rules = {0};
    VEC_EACH(diag, &bench->diags.list)
        VEC_PUSH(bench->arena, &rules, (*diag)->rule);
    return strings_join(bench->arena, &rules, ",");
}

static const Step *step_with(const Plan *plan, const char *part)
{
    VEC_EACH(step, &plan->steps)
        if (text_contains((*step)->key, part))
            return *step;
    fail_msg("no step has \"%s\" in its key", part);
    return NULL;
}

static bool leads_to(const Plan *plan, const Step *from, const Step *goal)
{
    for (size_t i = 0; from && i < from->after.count; i++) {
        const Step *earlier = plan->steps.items[from->after.items[i]];
        if (earlier == goal || leads_to(plan, earlier, goal))
            return true;
    }
    return false;
}

bool bench_follows(const Plan *plan, const char *later, const char *earlier)
{
    return leads_to(plan, step_with(plan, later), step_with(plan, earlier));
}
