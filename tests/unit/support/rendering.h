/*
 * rendering.h: calls rendered from text, for the tests of render/.
 */
#pragma once

#include "render/render.h"

#define RENDERING_CLUSTER "projects/demo/locations/us-central1/clusters/main"

/* A context with an empty world, and its own diagnostics. */
RenderContext *rendering_context(Arena *arena);

/* An object out of the inside of one, such as `name = "a", zones = missing.list`; see language.h.
 */
const Value *rendering_arguments(Arena *arena, const char *text);

/*
 * Renders module.gke. Each of `layers`, which ends with NULL, is an object of arguments, and later
 * ones win. Those that the release lacks are dropped. A NULL version is the newest.
 */
const Rendered *rendering_layers(const RenderContext *context, const char *variant,
                                 const char *version, const Value *const *layers);

/* Renders RENDERING_CLUSTER with `arguments` added to the required ones. */
const Rendered *rendering_call(const RenderContext *context, const char *variant,
                               const char *version, const char *arguments);

/* The resource whose address ends with `ending`, or NULL. */
const Resource *rendering_find(const Rendered *rendered, const char *ending);

/* Answers each unanswered read whose path holds `part`. */
void rendering_answer(const RenderContext *context, const char *part, int status, json_t *body);

/* Makes the cluster exist as it is wanted, with the members of the JSON object `more` added. */
void rendering_make_live(const RenderContext *context, const Resource *cluster, const char *more);
