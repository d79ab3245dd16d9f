/*
 * operation.h: writes that go on after their reply. GKE, Compute and the other APIs each have
 * their own form of operation; here they look alike.
 */
#pragma once

#include "cloud/client.h"

/* Where to poll. It is built from the write's own path: no link in a reply is ever followed. */
typedef struct Operation {
    Api api;
    const char *path; /* NULL for none */
} Operation;

typedef struct OperationState {
    bool valid; /* the JSON was an operation */
    bool done;
    const char *type;   /* such as "UPGRADE_MASTER", or NULL */
    const char *error;  /* why it failed, safe for a terminal; or NULL */
    const char *counts; /* such as "2 of 6 nodes", or NULL */
} OperationState;

/* The operation of this name in the place where `request` acts; no path if the name is bad. */
Operation operation_named(Arena *arena, const Request *request, const char *name);

OperationState operation_state(Arena *arena, Api api, const json_t *operation);

/* The request that lists GKE's operations where `write` acts. */
Request operation_list(Arena *arena, const Request *write);

/* The name of an unfinished operation in that list on the cluster or pool `name`, or NULL. */
const char *operation_running_on(const json_t *list, const char *name);

typedef enum WatchEnd { WATCH_DONE, WATCH_FAILED, WATCH_LOST, WATCH_TIMED_OUT } WatchEnd;

/* Polling one operation. The caller fills in the first group, and keeps it alive until it ends. */
typedef struct Watch {
    Client *client;
    Operation operation;
    int64_t deadline; /* in clock ticks */
    void (*polled)(void *context, const OperationState *state);
    /* `why` is NULL for WATCH_DONE. WATCH_LOST says that the operation could not be read. */
    void (*ended)(void *context, WatchEnd end, const char *why);
    void *context;

    int64_t started;
    int misses;
} Watch;

/* Polls quickly at first, then every few seconds, in constant memory. */
void operation_watch(Watch *watch);
