/*
 * labels.c: the maps of keys to values: labels, taints, metadata and sysctls.
 */
#include <string.h>

#include "base/suggest.h"
#include "check/finding.h"
#include "check/shape.h"
#include "lang/print.h"

enum {
    LONGEST_NODE_LABELS = 1024,
    MOST_RESOURCE_LABELS = 64,
    MOST_MANAGER_TAGS = 5,
    LONGEST_METADATA_KEY = 127,
    LARGEST_METADATA_VALUE = 32 * 1024,
    LARGEST_METADATA = 512 * 1024,
};

/* clang-format off */
static const char *const reserved_metadata[] = {
    "cluster-location", "cluster-name", "cluster-uid", "common-psm1", "configure-sh",
    "containerd-configure-sh", "disable-address-manager", "enable-oslogin", "gci-ensure-gke-docker",
    "gci-metrics-enabled", "gci-update-strategy", "install-ssh-psm1", "instance-template",
    "k8s-node-setup-psm1", "kube-env", "startup-script", "user-data", "user-profile-psm1",
    "windows-startup-script-ps1", NULL};

static const char *const sysctls_offered[] = {
    "fs.aio-max-nr", "fs.file-max", "fs.inotify.max_user_instances", "fs.inotify.max_user_watches",
    "fs.nr_open", "kernel.core_pattern", "kernel.dmesg_restrict", "kernel.keys.maxbytes",
    "kernel.keys.maxkeys", "kernel.kptr_restrict", "kernel.perf_event_paranoid",
    "kernel.sched_rt_runtime_us", "kernel.shmall", "kernel.shmmax", "kernel.shmmni",
    "kernel.softlockup_panic", "kernel.sysrq", "kernel.yama.ptrace_scope", "net.core.busy_poll",
    "net.core.busy_read", "net.core.netdev_max_backlog", "net.core.optmem_max",
    "net.core.rmem_default", "net.core.rmem_max", "net.core.somaxconn", "net.core.wmem_default",
    "net.core.wmem_max", "net.ipv4.neigh.default.gc_thresh1", "net.ipv4.neigh.default.gc_thresh2",
    "net.ipv4.neigh.default.gc_thresh3", "net.ipv4.tcp_congestion_control", "net.ipv4.tcp_ecn",
    "net.ipv4.tcp_max_orphans", "net.ipv4.tcp_max_tw_buckets", "net.ipv4.tcp_mtu_probing",
    "net.ipv4.tcp_rmem", "net.ipv4.tcp_syn_retries", "net.ipv4.tcp_tw_reuse", "net.ipv4.tcp_wmem",
    "net.ipv6.conf.all.disable_ipv6", "net.ipv6.conf.default.disable_ipv6",
    "net.netfilter.nf_conntrack_acct", "net.netfilter.nf_conntrack_buckets",
    "net.netfilter.nf_conntrack_max", "net.netfilter.nf_conntrack_tcp_timeout_close_wait",
    "net.netfilter.nf_conntrack_tcp_timeout_established",
    "net.netfilter.nf_conntrack_tcp_timeout_time_wait", "vm.dirty_background_bytes",
    "vm.dirty_background_ratio", "vm.dirty_bytes", "vm.dirty_expire_centisecs", "vm.dirty_ratio",
    "vm.dirty_writeback_centisecs", "vm.max_map_count", "vm.min_free_kbytes",
    "vm.overcommit_memory", "vm.overcommit_ratio", "vm.swappiness", "vm.vfs_cache_pressure",
    "vm.watermark_scale_factor", NULL};
/* clang-format on */

static const char *value_of(const Fact *entry)
{
    return entry->text ? entry->text : "";
}

static size_t total_size(const FactList *entries)
{
    size_t size = 0;
    VEC_EACH(entry, entries)
        size += strlen((*entry)->key) + strlen(value_of(*entry));
    return size;
}

/* Reports the first of the two problems that there is. */
static void report_entry(Checker *checker, RuleId rule, const Fact *entry, const char *key_problem,
                         const char *value_problem)
{
    if (!key_problem && !value_problem)
        return;
    const char *key = string_to_hcl(checker->arena, entry->key);
    const char *input = fact_name(checker, entry);
    if (key_problem)
        finding(checker, rule, FACTS(entry), "In %s, the key %s %s.", input, key, key_problem);
    else
        finding(checker, rule, FACTS(entry), "In %s, the value of %s, %s, %s.", input, key,
                fact_value(checker, entry), value_problem);
}

static bool in_domain(const char *prefix, const char *domain)
{
    size_t extra = strlen(prefix) - strlen(domain);
    return text_ends(prefix, domain) && (!extra || prefix[extra - 1] == '.');
}

static void check_namespace(Checker *checker, const Fact *label)
{
    const char *prefix = text_copy_n(checker->arena, label->key, strcspn(label->key, "/"));
    bool reserved = in_domain(prefix, "kubernetes.io") || in_domain(prefix, "k8s.io");
    bool open =
        in_domain(prefix, "node.kubernetes.io") || in_domain(prefix, "kubelet.kubernetes.io");
    if (reserved && !open && strchr(label->key, '/'))
        finding_graded(checker, RULE_NODE_LABEL,
                       text_equal(prefix, "node-role.kubernetes.io") ? SEVERITY_ERROR
                                                                     : SEVERITY_WARNING,
                       FACTS(label),
                       "GKE refuses node labels under %s, which Kubernetes reserves. Use a prefix "
                       "of your own, or none.",
                       prefix);
}

/* These two hold the names of the cluster and the pool, whose faults names.c reports. */
static bool repeats_name(const Fact *label)
{
    return text_in(label->key, WORDS("cluster_name", "node_pool"));
}

static void check_node_labels(Checker *checker, const Fact *map)
{
    Arena *arena = checker->arena;
    FactList labels = fact_items(checker, map);
    VEC_EACH(each, &labels) {
        const Fact *label = *each;
        if (!repeats_name(label))
            report_entry(checker, RULE_NODE_LABEL, label, shape_label_key(arena, label->key),
                         shape_label_value(arena, value_of(label)));
        check_namespace(checker, label);
    }
    size_t size = total_size(&labels);
    if (size <= LONGEST_NODE_LABELS)
        return;
    Diag *diag = finding_graded(checker, RULE_NODE_LABEL, SEVERITY_WARNING, FACTS(map),
                                "This pool's labels have %zu characters in all, and GKE has "
                                "refused more than %d.",
                                size, LONGEST_NODE_LABELS);
    VEC_EACH(label, &labels)
        if (!repeats_name(*label))
            finding_involves(checker, diag, fact_blame(checker, *label).input);
}

static void check_resource_labels(Checker *checker, const Fact *map)
{
    Arena *arena = checker->arena;
    FactList labels = fact_items(checker, map);
    VEC_EACH(label, &labels)
        report_entry(checker, RULE_RESOURCE_LABEL, *label,
                     shape_resource_label(arena, (*label)->key, true),
                     shape_resource_label(arena, value_of(*label), false));
    if (labels.count > MOST_RESOURCE_LABELS)
        finding(checker, RULE_RESOURCE_LABEL, FACTS(map),
                "There are %zu labels, and the limit is %d.", labels.count, MOST_RESOURCE_LABELS);
}

static void check_metadata(Checker *checker, const Fact *map)
{
    FactList entries = fact_items(checker, map);
    VEC_EACH(entry, &entries) {
        const char *key = (*entry)->key;
        const char *problem = NULL;
        if (text_in(key, reserved_metadata))
            problem = "is one that GKE reserves; to set nodes up, use a DaemonSet";
        else if (!*key || !shape_only(key, LOWER_CASE UPPER_CASE DIGITS "-_") ||
                 strlen(key) > LONGEST_METADATA_KEY)
            problem = "must be 1 to 127 letters, digits, hyphens and underscores";
        report_entry(checker, RULE_METADATA, *entry, problem,
                     strlen(value_of(*entry)) > LARGEST_METADATA_VALUE ? "is above 32 KB" : NULL);
    }
    if (total_size(&entries) >= LARGEST_METADATA)
        finding(checker, RULE_METADATA, FACTS(map), "This pool's metadata is above 512 KB in all.");
}

static void check_taints(Checker *checker, const Fact *list)
{
    FactList taints = fact_items(checker, list);
    VEC_EACH(taint, &taints) {
        const Fact *part = fact_member(checker, *taint, "key");
        const char *problem = shape_label_key(checker->arena, value_of(part));
        if (!problem) {
            part = fact_member(checker, *taint, "value");
            problem = shape_label_value(checker->arena, value_of(part));
        }
        if (problem)
            finding(checker, RULE_TAINT, FACTS(part), "The taint %s %s %s.", part->key,
                    fact_value(checker, part), problem);
    }
}

static void check_sysctls(Checker *checker, const Fact *map)
{
    FactList sysctls = fact_items(checker, map);
    VEC_EACH(sysctl, &sysctls) {
        if (text_in((*sysctl)->key, sysctls_offered))
            continue;
        Strings offered = strings_from(checker->arena, sysctls_offered);
        finding(checker, RULE_SYSCTL, FACTS(*sysctl),
                "GKE sets only the kernel parameters on its list, and %s is not known to be one. "
                "A privileged DaemonSet can set others.%s",
                string_to_hcl(checker->arena, (*sysctl)->key),
                suggest_sentence(checker->arena, (*sysctl)->key, &offered));
    }
}

static void check_manager_tags(Checker *checker, const Fact *map)
{
    if (json_object_size(map->json) > MOST_MANAGER_TAGS)
        finding_graded(checker, RULE_OUT_OF_RANGE, SEVERITY_WARNING, FACTS(map),
                       "These nodes get %zu resource manager tags, and the limit is %d.",
                       json_object_size(map->json), MOST_MANAGER_TAGS);
}

void check_labels(Checker *checker)
{
    check_resource_labels(checker, fact_cluster(checker, "resourceLabels"));
    check_manager_tags(checker,
                       fact_cluster(checker, "nodePoolAutoConfig.resourceManagerTags.tags"));
    VEC_EACH(pool, &checker->pools) {
        check_node_labels(checker, fact_field(checker, *pool, "config.labels"));
        check_resource_labels(checker, fact_field(checker, *pool, "config.resourceLabels"));
        check_metadata(checker, fact_field(checker, *pool, "config.metadata"));
        check_taints(checker, fact_field(checker, *pool, "config.taints"));
        check_sysctls(checker, fact_field(checker, *pool, "config.linuxNodeConfig.sysctls"));
        check_manager_tags(checker, fact_field(checker, *pool, "config.resourceManagerTags.tags"));
    }
}
