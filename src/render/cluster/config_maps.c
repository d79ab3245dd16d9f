/* The two ConfigMaps in kube-system: some keys of kube-dns, and all of ip-masq-agent. */
#include "render/cluster/cluster.h"

#include "lang/value_json.h"
#include "resource/kinds.h"

/* By whether there are stub domains (1) and upstream servers (2); before 34.0, and since. */
static const char *const kube_dns_names[][2] = {
    {"kube-dns", "kube_dns"},
    {"kube-dns", "kube_dns"},
    {"kube-dns-upstream-namservers", "kube_dns_upstream_nameservers"},
    {"kube-dns-upstream-nameservers-and-stub-domains",
     "kube_dns_upstream_nameservers_and_stub_domains"},
};

static Term *json_line(Term *term)
{
    Buf text = {.arena = term->arena};
    if (!value_write_json(&text, term->value))
        return term_derive(NULL, TERMS(term));
    buf_add_char(&text, '\n');
    return term_derive(value_string(term->arena, buf_text(&text)), TERMS(term));
}

static Term *yaml_items(Term *list)
{
    Buf text = {.arena = list->arena};
    if (list->value->unknown)
        return term_derive(NULL, TERMS(list));
    for (size_t i = 0; i < term_count(list); i++) {
        const char *item = term_string(term_item(list, i));
        buf_printf(&text, "%s%s", i ? "\n  - " : "", item ? item : "");
    }
    return term_derive(value_string(list->arena, buf_text(&text)), TERMS(list));
}

/* The cluster answers for its objects only once it has nodes. */
static void finish(const Cluster *cluster, Draft draft, const char *id)
{
    draft_identify(draft, term_format(id, TERMS(cluster->id)));
    draft_after(draft, cluster->resource);
    VEC_EACH(pool, &cluster->linux_pools)
        draft_after(draft, *pool);
    draft_finish(draft);
}

static void render_kube_dns(const Cluster *cluster, bool snake_case)
{
    Term *domains = cluster_input(cluster, "stub_domains");
    Term *servers = cluster_input(cluster, "upstream_nameservers");
    const char *name = kube_dns_names[term_holds(domains) + 2 * term_holds(servers)][snake_case];
    Draft draft =
        draft_new(cluster->render, &config_map_data_kind,
                  text_format(cluster->arena, "kubernetes_config_map_v1_data.%s[0]", name));

    draft = draft_when(draft, term_any(TERMS(domains, servers)), NULL);
    draft_put(draft_when(draft, domains, NULL), "data.stubDomains", json_line(domains), AS_TEXT);
    draft_put(draft_when(draft, servers, NULL), "data.upstreamNameservers", json_line(servers),
              AS_TEXT);
    finish(cluster, draft, "%/namespaces/kube-system/configmaps/kube-dns/data");
}

static void render_ip_masq(const Cluster *cluster, bool snake_case)
{
    Draft draft = draft_new(cluster->render, &config_map_kind,
                            snake_case ? "kubernetes_config_map.ip_masq_agent[0]"
                                       : "kubernetes_config_map.ip-masq-agent[0]");
    Term *config = term_format("nonMasqueradeCIDRs:\n  - %\nresyncInterval: %\nmasqLinkLocal: %\n",
                               TERMS(yaml_items(cluster_input(cluster, "non_masquerade_cidrs")),
                                     cluster_input(cluster, "ip_masq_resync_interval"),
                                     cluster_input(cluster, "ip_masq_link_local")));

    draft = draft_when(draft, cluster_input(cluster, "configure_ip_masq"),
                       "configure_ip_masq is false");
    draft_put(draft, "metadata.labels.maintained_by", term_text(cluster->arena, "terraform"),
              AS_TEXT);
    draft_put(draft, "data.config", config, AS_TEXT);
    finish(cluster, draft, "%/namespaces/kube-system/configmaps/ip-masq-agent");
}

void cluster_render_config_maps(Cluster *cluster)
{
    bool snake_case = !cluster_before(cluster, "34.0");
    render_kube_dns(cluster, snake_case);
    render_ip_masq(cluster, snake_case);
}
