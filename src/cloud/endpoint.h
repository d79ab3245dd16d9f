/*
 * endpoint.h: where calls to Google go. GKEFORM_ENDPOINT sends them all to one base URL.
 */
#pragma once

#include "base/arena.h"

/* GKEFORM_ENDPOINT without any final slash, or NULL when it is not set. */
const char *endpoint_override(Arena *arena);

/* `url`, or under GKEFORM_ENDPOINT the same path there if the host is one of googleapis.com. */
const char *endpoint_url(Arena *arena, const char *url);
