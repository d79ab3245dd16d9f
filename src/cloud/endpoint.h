/*
 * endpoint.h: where calls to Google go.
 *
 * GKEFORM_ENDPOINT, which the sandbox sets too, sends them all to one base URL. It beats the
 * provider's custom endpoints, so that no file can lead a test or a rehearsal off the machine.
 */
#pragma once

#include "base/request.h"

/* GKEFORM_ENDPOINT without any final slash, or NULL when it is not set. */
const char *endpoint_override(Arena *arena);

/* Whether `url` is a host alone, or has a path that ends with the API's version. */
bool endpoint_is_well_formed(const char *url);

/*
 * The URL of `path` in one of Google's APIs. `override` is as above, and `custom` a well-formed
 * endpoint for that API; either may be NULL. The version is always the one in `path`.
 */
const char *endpoint_choose(Arena *arena, const char *override, const char *custom, Api api,
                            const char *path);

/* `url`, or under GKEFORM_ENDPOINT the same path there if the host is one of googleapis.com. */
const char *endpoint_url(Arena *arena, const char *url);
