#include "cloud/kubernetes.h"

#include <string.h>

#include "base/codec.h"

#define IP_ENDPOINTS "controlPlaneEndpointsConfig.ipEndpointsConfig."
#define DNS_ENDPOINT "controlPlaneEndpointsConfig.dnsEndpointConfig."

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
