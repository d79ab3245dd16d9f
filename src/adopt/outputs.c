#include "adopt/outputs.h"

#include "adopt/literal.h"
#include "lang/constraint.h"
#include "lang/convert.h"

#define SWITCH(block) "try(local.cluster." block "[0].enabled, false)"
#define ADDON_OFF(block) "try(local.cluster.addons_config[0]." block "[0].disabled, false)"
#define ADDON(block) "!" ADDON_OFF(block)
#define IF_PRIVATE(attribute) "local.private_nodes ? local.private." attribute " : null"
#define INVERTING "gke-standard-cluster" /* its outputs for these add-ons say the opposite */
#define SINGLE "gke-standard-cluster,gke-autopilot-cluster"

typedef struct OutputRow {
    const char *name;
    const char *expression;
    const char *variants; /* NULL for all that make a cluster */
    const char *before;   /* only for older releases; the first row that applies is taken */
} OutputRow;

/* An output with no row, or whose row has no expression, is always a literal. */
static const OutputRow rows[] = {
    {"addons_config", "local.cluster.addons_config"},
    {"ca_certificate", "local.cluster.master_auth[0].cluster_ca_certificate"},
    {"dns_cache_enabled", "var.dns_cache", "std,auto"},
    {"enable_mesh_certificates", "var.enable_mesh_certificates"},
    {"endpoint", "local.private.private_endpoint", SINGLE},
    {"endpoint", "local.private_nodes ? local.private[local.inside ? \"private_endpoint\" : "
                 "\"public_endpoint\"] : local.cluster.endpoint"},
    {"endpoint_dns",
     "local.cluster.control_plane_endpoints_config[0].dns_endpoint_config[0].endpoint"},
    {"fleet_membership", "var.fleet_project == null ? null : local.cluster.fleet[0].membership"},
    {"gateway_api_channel", "var.gateway_api_channel"},
    {"horizontal_pod_autoscaling_enabled", ADDON_OFF("horizontal_pod_autoscaling"), INVERTING},
    {"horizontal_pod_autoscaling_enabled", ADDON("horizontal_pod_autoscaling")},
    {"http_load_balancing_enabled", ADDON_OFF("http_load_balancing"), INVERTING},
    {"http_load_balancing_enabled", ADDON("http_load_balancing")},
    {"identity_service_enabled", SWITCH("identity_service_config")},
    {"instance_group_urls", .before = "19.0"},
    {"instance_group_urls", "distinct(flatten(local.pools[*].managed_instance_group_urls))"},
    {"intranode_visibility_enabled", "local.cluster.enable_intranode_visibility"},
    {"logging_service", "local.cluster.logging_service"},
    {"master_authorized_networks_config", "local.cluster.master_authorized_networks_config"},
    {"master_ipv4_cidr_block", "var.master_ipv4_cidr_block", "safer"},
    {"master_ipv4_cidr_block", "var.master_ipv4_cidr_block", .before = "35.0"},
    {"master_ipv4_cidr_block", IF_PRIVATE("master_ipv4_cidr_block")},
    {"master_version", "local.cluster.master_version"},
    {"monitoring_service", "local.cluster.monitoring_service"},
    {"network_policy_enabled", ADDON_OFF("network_policy_config"), INVERTING},
    {"network_policy_enabled", ADDON("network_policy_config")},
    {"node_locations", "local.cluster.node_locations"},
    {"node_pools_names", .before = "23.2"},
    {"node_pools_names", "concat([for pool in local.pools : pool.name], [\"\"], "
                         "[for pool in local.windows_pools : pool.name], [\"\"])"},
    {"node_pools_versions", .before = "19.0"},
    {"node_pools_versions",
     "{ for pool in concat(local.pools, local.windows_pools) : pool.name => pool.version }"},
    {"peering_name", IF_PRIVATE("peering_name")},
    {"release_channel", "var.release_channel"},
    {"secret_manager_addon_enabled", SWITCH("secret_manager_config")},
    {"tpu_ipv4_cidr_block", "var.enable_tpu ? local.cluster.tpu_ipv4_cidr_block : null", "cluster"},
    {"vertical_pod_autoscaling_enabled", SWITCH("vertical_pod_autoscaling")},
    {"zones", "sort(local.cluster.node_locations)"},
};

/* Upstream's types, where a rendered value has another. */
static const char *const literal_types[][2] = {
    {"fleet_membership", "any"},
    {"instance_group_urls", "list(string)"},
    {"managed_instance_group_urls", "list(string)"},
    {"master_authorized_networks_config",
     "list(object({ cidr_blocks = set(object({ cidr_block = string, display_name = string })), "
     "gcp_public_cidrs_access_enabled = bool, private_endpoint_enforcement_enabled = bool }))"},
    {"mesh_certificates_config", "list(object({ enable_certificates = bool }))"},
    {"node_locations", "set(string)"},
    {"zones", "list(string)"},
};

bool outputs_are_read(const ChosenCalls *block)
{
    VEC_EACH(chosen, block)
        if ((*chosen)->call->has_depends_on || !rendered_cluster((*chosen)->rendered))
            return false;
    return true;
}

/* Whether the release has each variable that the expression names. */
static bool has_variables(Arena *arena, const Release *release, const char *expression)
{
    const char *variable = text_after(expression, "var.");
    return !variable || release_input(release, text_split(arena, variable, ' ').items[0]);
}

/* NULL for a literal. */
static const char *expression_of(const Handover *handover, const ChosenCalls *block,
                                 const char *name)
{
    const ChosenCall *first = block->items[0];
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const OutputRow *row = &rows[i];
        if (!text_equal(row->name, name) ||
            (row->variants && !variant_in(first->release->variant, row->variants)) ||
            (row->before && !release_before(first->release, row->before)))
            continue;
        bool usable = has_variables(handover->arena, first->release, row->expression) &&
                      (outputs_are_read(block) || !text_contains(row->expression, "local."));
        return usable ? row->expression : NULL;
    }
    return NULL;
}

static const char *variable_or(Arena *arena, const Release *release, const char *name,
                               const char *otherwise)
{
    return release_input(release, name) ? text_format(arena, "var.%s", name) : otherwise;
}

/* The cluster may have other pools than the call's. */
static void add_pools(Buf *out, const ChosenCall *chosen, const char *local, const char *input)
{
    const char *match = variant_is(chosen->release->variant, VARIANT_UPDATE)
                            ? "can(regex(\"^${name}-[0-9a-f]{4}$\", pool.name))"
                            : "pool.name == name";
    buf_printf(out,
               "  %s = flatten([\n"
               "    for name in sort(%s[*].name) :\n"
               "    [for pool in local.cluster.node_pool : pool if %s]\n"
               "  ])\n",
               local, variable_or(out->arena, chosen->release, input, "[]"), match);
}

static void add_reading(Buf *out, const ChosenCall *chosen)
{
    Arena *arena = out->arena;
    const Release *release = chosen->release;
    const char *forced = variant_is(chosen->release->variant, VARIANT_SAFER) ? "true" : "false";
    const char *inside = variable_or(arena, release, "deploy_using_private_endpoint", forced);
    if (!release_before(release, "35.0") && variant_in(release->variant, "private"))
        inside = text_format(arena, "var.enable_private_endpoint || %s", inside);

    buf_printf(out,
               "data \"google_container_cluster\" \"this\" {\n%s"
               "  project = local.this.cluster.project\n"
               "  location = local.this.cluster.location\n"
               "  name = local.this.cluster.name\n"
               "}\n\nlocals {\n"
               "  cluster = data.google_container_cluster.this\n"
               "  private = one(local.cluster.private_cluster_config)\n"
               "  private_nodes = %s && local.private != null\n"
               "  inside = %s\n",
               variant_is(release->variant, VARIANT_BETA) &&
                       release->variant->family == FAMILY_CLASSIC
                   ? "  provider = google-beta\n\n"
                   : "",
               variable_or(arena, release, "enable_private_nodes", forced), inside);
    if (release_input(release, "node_pools")) {
        add_pools(out, chosen, "pools", "node_pools");
        add_pools(out, chosen, "windows_pools", "windows_node_pools");
    }
    buf_add(out, "}\n");
}

const char *outputs_file(const Handover *handover, const ChosenCalls *block)
{
    Buf out = {.arena = handover->arena};
    const Release *release = block->items[0]->release;
    if (outputs_are_read(block))
        add_reading(&out, block->items[0]);

    for (size_t i = 0; i < release->output_count; i++) {
        const ReleaseOutput *output = &release->outputs[i];
        const char *expression = expression_of(handover, block, output->name);
        buf_printf(&out, "%soutput \"%s\" {\n  value = %s%s\n%s}\n", out.length ? "\n" : "",
                   output->name, expression ? expression : "local.this.outputs.",
                   expression ? "" : output->name, output->sensitive ? "  sensitive = true\n" : "");
    }
    return buf_text(&out);
}

static const Value *with_upstream_type(Arena *arena, const char *name, const Value *value)
{
    Diags none = {.arena = arena};
    for (size_t i = 0; i < COUNT_OF(literal_types); i++) {
        if (!text_equal(literal_types[i][0], name))
            continue;
        const Type *type = constraint_parse(arena, &none, literal_types[i][1]);
        if (value->kind == VALUE_NULL)
            return value_null(arena, type);
        const Value *converted = value_convert(arena, value, type, NULL);
        return converted ? converted : value;
    }
    if (text_starts(name, "node_pools_") && value->kind == VALUE_LIST)
        return value_tuple(arena, value->items, value->count);
    bool untyped = value->kind == VALUE_NULL && value->type->kind == TYPE_ANY;
    return untyped ? value_null(arena, &type_string) : value;
}

void outputs_add_literals(Buf *out, const Handover *handover, const ChosenCalls *block,
                          const ChosenCall *chosen, const char *indent)
{
    Arena *arena = out->arena;
    Strings lacking = {0};
    for (size_t i = 0; i < chosen->release->output_count; i++) {
        const char *name = chosen->release->outputs[i].name;
        if (expression_of(handover, block, name))
            continue;
        const Value *value = value_get(chosen->rendered->outputs, name);
        if (!value || !value_is_known(value)) {
            VEC_PUSH(arena, &lacking, name);
            value = value_null(arena, &type_any);
        }
        buf_printf(out, "%s%s = %s\n", indent, name,
                   literal_text(arena, with_upstream_type(arena, name, value)));
    }
    if (lacking.count > 0)
        diag_warning(
            handover->diags, chosen->call->range, "output-not-known", "Outputs are not known yet",
            "To Terraform, %s of %s will be null. Run `gkeform adopt -write` again after the "
            "next apply.",
            strings_prose(arena, &lacking, "and"), chosen->call->address);
}
