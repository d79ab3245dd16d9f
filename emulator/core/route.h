/*
 * route.h: an API as a table of routes.
 */
#pragma once

#include "emulator/core/call.h"

/* Returns the reply's body; or NULL after `call_fail` or `call_send`. */
typedef json_t *Handler(Call *call);

typedef struct Route {
    const char *method;
    /* Segments, of which "*" is any, "a|b" either and a last "**" all that are left; then any
     * ":verb". */
    const char *pattern;
    Handler *handle;
    const char *permission; /* NULL when none is needed */
    const char *schema;     /* the body's message; NULL when the handler reads the bytes itself */
    bool reads;             /* it changes nothing, although it is not a GET */
} Route;

typedef struct Service {
    const char *name;            /* as Service Usage knows it; NULL if it cannot be disabled */
    const char *const *prefixes; /* of its paths */
    const Route *routes;         /* ended by a row with no method */
    Dialect dialect;
    bool open; /* it needs no token */
} Service;

/* Finds the call's route in a service, and then fills in the call's name, verb and dialect. */
const Route *route_find(Call *call, const Service *service);
