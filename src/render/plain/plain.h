/*
 * plain.h: the renderers of the plain resources that gkeform manages beside module calls.
 */
#pragma once

#include "render/block/block.h"
#include "render/renderer.h"

/* For a kind whose descriptor says it all. */
Renderer render_plain;

/* The first half of that: starts the draft, names it and puts its rows. */
bool plain_start(Plain *plain, Render *render);

Renderer render_subnetwork, render_firewall;
Renderer render_service_account, render_project_grant, render_project_service;
Renderer render_namespace, render_config_map, render_kubernetes_secret;

/*
 * The id of the cluster that a kubernetes provider reaches, or NULL if the files do not say.
 * `provider` may be NULL.
 */
Term *kubernetes_cluster_of(Render *render, const ProviderConfig *provider);
