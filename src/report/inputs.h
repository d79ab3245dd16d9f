/*
 * inputs.h: the arguments and inputs of calls, as `gkeform inputs` shows them.
 */
#pragma once

#include "catalog/bind.h"
#include "config/call.h"
#include "report/style.h"

typedef struct CallInputs {
    const Call *call;
    const Bound *bound; /* NULL for a call of no known release */
} CallInputs;

/* Sensitive values are hidden unless `reveal` is set. */
const char *inputs_text(Arena *arena, const Style *style, const CallInputs *calls, size_t count,
                        bool reveal);
const char *inputs_json(Arena *arena, const CallInputs *calls, size_t count, bool reveal);
