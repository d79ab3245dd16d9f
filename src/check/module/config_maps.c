/*
 * config_maps.c: the inputs behind kube-dns and ip-masq-agent. Kubernetes stores them as any text,
 * so a fault shows only in the log of the Pod that reads them.
 */
#include <string.h>

#include "base/cidr.h"
#include "base/clock.h"
#include "check/module/input.h"
#include "check/shape.h"
#include "lang/print.h"

enum { MOST_NAME_SERVERS = 3 };

/* An address, with or without a port. Whatever has two colons passes as IPv6. */
static bool is_server(Arena *arena, const char *text)
{
    Strings parts = text_split(arena, text, ':');
    Cidr cidr;
    return parts.count > 2 || cidr_parse(text_format(arena, "%s/32", parts.items[0]), &cidr);
}

static void check_stub_domains(Checker *checker)
{
    FactList domains = fact_items(checker, fact_input(checker, "stub_domains"));
    VEC_EACH(domain, &domains) {
        if (!shape_is_domain((*domain)->key))
            finding(checker, RULE_CONFIG_MAP, FACTS(*domain),
                    "kube-dns takes a lower-case name such as \"corp.example\" as a stub domain, "
                    "with no wildcard or final dot, and so not %s.",
                    string_to_hcl(checker->arena, (*domain)->key));
        FactList servers = fact_items(checker, *domain);
        VEC_EACH(server, &servers) {
            const char *text = (*server)->text;
            if (text && !is_server(checker->arena, text) && !shape_is_domain(text))
                finding(checker, RULE_CONFIG_MAP, FACTS(*server),
                        "%s, which is neither the address of a name server nor its host name.",
                        fact_clause(checker, *server));
        }
    }
}

static void check_name_servers(Checker *checker)
{
    const Fact *list = fact_input(checker, "upstream_nameservers");
    FactList servers = fact_items(checker, list);
    if (servers.count > MOST_NAME_SERVERS)
        finding(checker, RULE_CONFIG_MAP, FACTS(list),
                "There are %zu upstream name servers, and kube-dns takes at most %d. Remove some.",
                servers.count, MOST_NAME_SERVERS);
    VEC_EACH(server, &servers)
        if ((*server)->text && !is_server(checker->arena, (*server)->text))
            finding(checker, RULE_CONFIG_MAP, FACTS(*server),
                    "%s, but kube-dns takes addresses such as \"8.8.8.8\".",
                    fact_clause(checker, *server));
}

static void check_masquerade(Checker *checker)
{
    const Fact *interval = fact_input(checker, "ip_masq_resync_interval");
    int64_t milliseconds = 0;
    Cidr cidr;
    if (!fact_input(checker, "configure_ip_masq")->on)
        return;
    if (interval->text && !duration_parse(interval->text, &milliseconds))
        finding(checker, RULE_CONFIG_MAP, FACTS(interval),
                "%s, but ip-masq-agent takes a duration such as \"60s\".",
                fact_clause(checker, interval));
    FactList blocks = fact_items(checker, fact_input(checker, "non_masquerade_cidrs"));
    VEC_EACH(block, &blocks)
        if ((*block)->text && !strchr((*block)->text, ':') && !cidr_parse((*block)->text, &cidr))
            finding(checker, RULE_CONFIG_MAP, FACTS(*block),
                    "%s, but ip-masq-agent takes CIDR blocks such as \"10.0.0.0/8\".",
                    fact_clause(checker, *block));
}

void check_config_maps(Checker *checker)
{
    check_stub_domains(checker);
    check_name_servers(checker);
    check_masquerade(checker);
}
