#include "emulator/server/exchange.h"

#include "base/clock.h"
#include "emulator/core/job.h"
#include "emulator/server/control.h"
#include "emulator/server/router.h"

enum { LONGEST_LOG = 50000 };

static int64_t elapsed(const Call *call)
{
    return clock_ticks() - call->cloud->started;
}

static json_t *log_call(Call *call, const json_t *fault)
{
    Arena *arena = call->arena;
    json_t *body = json_parse(arena, call->content, NULL);
    if (!body)
        body = json_new_text(arena, call->content.length > 0 ? call->content.data : NULL);
    json_t *entry = json_build(
        arena, "{s:O,s:O,s:O,s:O,s:O,s:n,s:b,s:s?,s:I,s:n}", "method",
        json_new_text(arena, call->method), "path", json_new_text(arena, call->path), "query",
        call->query, "headers", call->headers, "body", body, "status", "write", call->writes,
        "fault", json_text_at(fault, "kind"), "start_ms", (json_int_t)elapsed(call), "end_ms");
    if (json_array_size(call->cloud->log) == LONGEST_LOG)
        json_array_remove(call->cloud->log, 0);
    json_array_append(call->cloud->log, entry);
    return entry;
}

static void print_reply(Call *call)
{
    if (call->reply)
        call_send(call, call->status, "application/json; charset=UTF-8",
                  bytes_of(json_print(call->arena, call->reply, JSON_COMPACT)));
}

static void answer(Exchange *exchange)
{
    Call *call = exchange->call;
    if (call->content.length > LARGEST_REQUEST)
        call_fail(call, PROBLEM_TOO_LARGE, "The request is larger than 64 MiB.");
    else if (fault_admits(call, exchange->fault))
        router_handle(call, exchange->service, exchange->route);
    fault_corrupt_json(call, exchange->fault);
    print_reply(call);
    exchange->delivery = fault_corrupt_bytes(call, exchange->fault);
    exchange->delay += call->linger;
    exchange->answered = true;
    json_put_int(exchange->entry, "status", call->status);
}

Exchange *exchange_begin(Call *call)
{
    Exchange *exchange = ARENA_NEW(call->arena, Exchange);
    exchange->call = call;
    exchange->service = &control_service;
    exchange->route = route_find(call, &control_service);
    if (!exchange->route) {
        exchange->route = router_match(call, &exchange->service);
        exchange->fault = fault_for(call);
        exchange->entry = log_call(call, exchange->fault);
        exchange->delay = json_int_at(cloud_world(call->cloud, "latency_ms"), "") & INT32_MAX;
        exchange->held = text_equal(json_text_at(exchange->fault, "kind"), "hold");
    }
    if (!exchange->held || !json_true_at(exchange->fault, "before"))
        answer(exchange);
    return exchange;
}

void exchange_end(Exchange *exchange)
{
    Call *call = exchange->call;
    if (!exchange->answered)
        answer(exchange);
    int64_t port = json_int_at(cloud_world(call->cloud, "kubernetes"), "port");
    json_put_text(
        call->reply_headers, "Gkeform-Kubernetes-Port",
        call_format(call, "%lld", (long long)(port ? port : call->cloud->kubernetes_port)));
    json_put_int(exchange->entry, "end_ms", elapsed(call));
}
