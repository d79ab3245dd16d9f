/*
 * kubeconfig.h: one cluster's entries merged into the text of a kubeconfig.
 *
 * Every other entry and member stays. Comments do not, as when kubectl itself writes the file.
 */
#pragma once

#include "base/json.h"

typedef struct KubeContext {
    const char *name; /* of the context, and of its cluster and user */
    json_t *cluster;  /* {server, certificate-authority-data, ...} */
    json_t *user;     /* {exec} */
} KubeContext;

/*
 * Returns the new text, in which the context is the current one. An earlier context of that name
 * keeps its namespace. NULL, with the reason in `problem`, if `old` is not a kubeconfig.
 */
const char *kubeconfig_merge(Arena *arena, Bytes old, const KubeContext *context,
                             const char **problem);

/* Merges the context into the file at `path`, which need not exist. Returns why not, or NULL. */
const char *kubeconfig_update(Arena *arena, const char *path, const KubeContext *context);
