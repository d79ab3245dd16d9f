/*
 * exchange.h: a call from its arrival to the bytes of its reply, with its log entry and any fault.
 */
#pragma once

#include "emulator/server/faults.h"

enum { LARGEST_REQUEST = 64 << 20 };

typedef struct Exchange {
    Call *call;
    const Service *service;
    const Route *route;
    json_t *fault;
    json_t *entry; /* in the log; NULL for a control route */
    bool answered;

    /* For the server to honour. */
    bool held;     /* send nothing until released */
    int64_t delay; /* milliseconds */
    Delivery delivery;
} Exchange;

/* Answers the call, unless a fault holds it back. */
Exchange *exchange_begin(Call *call);

/* Answers it if that is still to do. Then the call's `status` and `bytes` are what to send. */
void exchange_end(Exchange *exchange);
