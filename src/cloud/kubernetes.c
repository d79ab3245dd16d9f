#include "cloud/kubernetes.h"

#include <string.h>

#include "base/codec.h"

#define IP_ENDPOINTS "controlPlaneEndpointsConfig.ipEndpointsConfig."
#define DNS_ENDPOINT "controlPlaneEndpointsConfig.dnsEndpointConfig."

enum { TIMEOUT = 30000, CONNECT_TIME = 3000 };

const char kubernetes_ways_in[] =
    "There are three ways in: set dns_allow_external_traffic = true and use the DNS endpoint; run "
    "from an address in master_authorized_networks; or open a bastion's proxy with `gkeform "
    "tunnel` and pass -kube-proxy.";

/* The host comes from a reply, so it may be a name or an address but nothing more. */
static void add_route(Arena *arena, Routes *routes, Route route, const char *host)
{
    if (text_empty(host) || host[strspn(host, "abcdefghijklmnopqrstuvwxyz0123456789-.:")])
        return;
    route.url = text_format(arena, strchr(host, ':') ? "https://[%s]" : "https://%s", host);
    VEC_EACH(earlier, routes)
        if (text_equal(earlier->url, route.url))
            return;
    VEC_PUSH(arena, routes, route);
}

static const char *either(const json_t *cluster, const char *path, const char *older_path)
{
    const char *text = json_text_at(cluster, path);
    return text ? text : json_text_at(cluster, older_path);
}

Routes kubernetes_routes(Arena *arena, const json_t *cluster, bool proxied)
{
    const Route dns = {.name = "DNS endpoint"};
    const Route public = {.name = "public endpoint", .own_authority = true};
    const Route private = {.name = "private endpoint", .own_authority = true};
    bool by_ip = !json_is_false(json_at(cluster, IP_ENDPOINTS "enabled"));
    bool is_public = by_ip && !json_is_false(json_at(cluster, IP_ENDPOINTS "enablePublicEndpoint"));
    const char *private_host =
        either(cluster, IP_ENDPOINTS "privateEndpoint", "privateClusterConfig.privateEndpoint");

    Routes routes = {0};
    if (by_ip && proxied)
        add_route(arena, &routes, private, private_host);
    if (json_true_at(cluster, DNS_ENDPOINT "allowExternalTraffic"))
        add_route(arena, &routes, dns, json_text_at(cluster, DNS_ENDPOINT "endpoint"));
    if (is_public)
        add_route(arena, &routes, public,
                  either(cluster, IP_ENDPOINTS "publicEndpoint", "endpoint"));
    if (by_ip)
        add_route(arena, &routes, private, private_host);
    return routes;
}

Bytes kubernetes_authority(Arena *arena, const json_t *cluster)
{
    const char *encoded = json_text_at(cluster, "masterAuth.clusterCaCertificate");
    Bytes pem = {0};
    return encoded && base64_decode(arena, encoded, &pem) ? pem : (Bytes){0};
}

ClusterRoutes kubernetes_cluster_routes(Arena *arena, const KubeAccess *access, const char *id,
                                        const json_t *cluster)
{
    return (ClusterRoutes){id, kubernetes_routes(arena, cluster, access->proxy != NULL),
                           kubernetes_authority(arena, cluster)};
}

static void take_route(Arena *arena, const KubeAccess *access, const ClusterRoutes *cluster,
                       const Route *route, HttpRequest *http)
{
    http->timeout = TIMEOUT;
    http->connect_time = CONNECT_TIME;
    http->proxy = access->proxy;
    if (route->own_authority || access->emulated_port)
        http->authority = cluster->authority;
    if (access->emulated_port) {
        http->connect_to = text_format(arena, "127.0.0.1:%d", (int)access->emulated_port);
        http->proxy = access->proxy ? access->proxy : "";
        VEC_PUSH(arena, &http->headers, text_format(arena, "Gkeform-Cluster: %s", cluster->id));
    }
}

const char *kubernetes_route_request(Arena *arena, const KubeAccess *access, ClusterRoutes *cluster,
                                     const char *path, HttpRequest *http)
{
    Strings tried = {0};
    VEC_EACH(route, &cluster->routes) {
        cluster->chosen = text_format(arena, "%s %s", cluster->id, route->url);
        const char *why = map_get(&access->dead, cluster->chosen);
        if (!why) {
            http->url = text_format(arena, "%s%s", route->url, path);
            take_route(arena, access, cluster, route, http);
            return NULL;
        }
        VEC_PUSH(arena, &tried, text_format(arena, "%s %s: %s", route->name, route->url, why));
    }
    return text_format(arena, "the Kubernetes API of %s cannot be reached (%s)",
                       text_last_part(cluster->id, '/'),
                       tried.count ? strings_join(arena, &tried, "; ") : "no endpoint is on");
}

void kubernetes_mark_dead(KubeAccess *access, const ClusterRoutes *cluster, const char *why)
{
    map_put(access->arena, &access->dead, text_copy(access->arena, cluster->chosen),
            text_copy(access->arena, why));
}
