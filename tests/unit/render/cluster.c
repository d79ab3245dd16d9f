/* What the recorded cases cannot show: the live cluster's part, unknowns, secrets and old releases.
 */
#include "lang/print.h"
#include "resource/kinds.h"
#include "tests/unit/support/language.h"
#include "tests/unit/support/rendering.h"
#include "tests/unit/unit.h"

#define POOL "pools[\"web\"]"

static const char *output(Arena *arena, const Rendered *rendered, const char *name)
{
    return value_to_hcl(arena, value_unmark(arena, value_get(rendered->outputs, name)));
}

static const char *field(Arena *arena, const Resource *resource, const char *path)
{
    assert_non_null(resource);
    const json_t *json = json_at(resource->body, path);
    return json ? json_print(arena, json, JSON_COMPACT | JSON_ENCODE_ANY | JSON_SORT_KEYS)
                : "absent";
}

static void latest_is_the_highest_version_then_the_live_one(void **state)
{
    const RenderContext *context = rendering_context(*state);
    const char *call =
        "release_channel = null, node_pools = [{name = \"web\", auto_upgrade = false}]";
    rendering_call(context, "root", NULL, call);
    rendering_answer(context, "/clusters", 200, json_new_object(*state));
    rendering_call(context, "root", NULL, call);
    rendering_answer(context, "/serverConfig", 200,
                     json_build(*state, "{s:[ss]}", "validMasterVersions", "1.35.3", "1.34.1"));

    const Rendered *fresh = rendering_call(context, "root", NULL, call);
    assert_string_equal(field(*state, rendered_cluster(fresh), "initialClusterVersion"),
                        "\"1.35.3\"");
    assert_string_equal(field(*state, rendering_find(fresh, POOL), "version"), "\"1.35.3\"");

    rendering_make_live(context, rendered_cluster(fresh), "{\"currentMasterVersion\": \"1.33.0\"}");
    const Rendered *later = rendering_call(context, "root", NULL, call);
    assert_string_equal(field(*state, rendering_find(later, POOL), "version"), "\"1.33.0\"");
    assert_true(resource_origin(rendering_find(later, POOL), "version")->left);
    assert_true(resource_origin(rendered_cluster(later), "initialClusterVersion")->left);
    assert_false(world_has_unanswered(context->world));
}

static void unset_zones_are_left_as_they_are(void **state)
{
    const Resource *cluster =
        rendered_cluster(rendering_call(rendering_context(*state), "root", NULL, ""));
    assert_string_equal(field(*state, cluster, "locations"), "absent");
    assert_true(resource_origin(cluster, "locations")->left);
}

static void a_providers_default_is_enforced_only_after_gkeform_set_the_field(void **state)
{
    const char *path = "controlPlaneEndpointsConfig.dnsEndpointConfig.allowExternalTraffic";
    const RenderContext *context = rendering_context(*state);
    const Resource *cluster = rendered_cluster(rendering_call(context, "root", NULL, ""));
    assert_string_equal(field(*state, cluster, path), "false");
    assert_true(resource_origin(cluster, path)->left);

    Owned owned = {&cluster_kind, RENDERING_CLUSTER,
                   "module.renamed.google_container_cluster.primary"};
    VEC_PUSH(*state, &owned.fields, path);
    world_own(context->world, HOLDER_RECORD, &owned);
    assert_false(
        resource_origin(rendered_cluster(rendering_call(context, "root", NULL, "")), path)->left);
}

/* Terraform words them differently, and its objects must show no change. */
static void our_own_descriptions_are_never_compared(void **state)
{
    const Rendered *rendered = rendering_call(
        rendering_context(*state), "root", NULL,
        "add_cluster_firewall_rules = true, add_shadow_firewall_rules = true, enable_tpu = true");
    size_t described = 0;
    VEC_EACH(resource, &rendered->resources) {
        if (json_at((*resource)->body, "description")) {
            assert_true(resource_origin(*resource, "description")->left);
            described++;
        }
    }
    assert_int_equal(described, 9);
}

static void a_new_suffix_is_not_given_out_offline(void **state)
{
    const RenderContext *context = rendering_context(*state);
    const char *variant = "private-cluster-update-variant";
    const Rendered *offline = rendering_call(context, variant, NULL, "");
    assert_string_equal(output(*state, offline, "service_account"), "(known after apply)");
    assert_string_equal(output(*state, offline, "node_pools_names"), "(known after apply)");

    Owned account = {&service_account_kind,
                     "projects/demo/serviceAccounts/tf-gke-main-ab12@demo.iam.gserviceaccount.com",
                     "module.gke.google_service_account.cluster_service_account[0]"};
    world_own(context->world, HOLDER_TERRAFORM, &account);
    assert_string_equal(
        output(*state, rendering_call(context, variant, NULL, ""), "service_account"),
        "\"tf-gke-main-ab12@demo.iam.gserviceaccount.com\"");
}

static void a_project_in_a_domain_has_its_own_account_addresses(void **state)
{
    const Rendered *rendered =
        rendering_call(rendering_context(*state), "root", NULL,
                       "project_id = \"example.com:app\", service_account_name = \"nodes\"");
    assert_string_equal(output(*state, rendered, "service_account"),
                        "\"nodes@app.example.com.iam.gserviceaccount.com\"");
}

/* An ingress rule with no source ranges would admit every address. */
static void a_rule_waits_for_every_one_of_its_ranges(void **state)
{
    const RenderContext *context = rendering_context(*state);
    const char *call = "add_shadow_firewall_rules = true, additional_ip_range_pods = [\"later\"]";
    rendering_call(context, "private-cluster", NULL, call);
    rendering_answer(context, "/subnetworks", 200,
                     json_build(*state, "{s:s, s:[{s:s, s:s}]}", "ipCidrRange", "10.0.0.0/20",
                                "secondaryIpRanges", "rangeName", "pods", "ipCidrRange",
                                "10.4.0.0/14"));
    const Rendered *rendered = rendering_call(context, "private-cluster", NULL, call);
    assert_string_equal(
        field(*state, rendering_find(rendered, "shadow_allow_nodes[0]"), "sourceRanges"),
        "[\"10.0.0.0/20\"]");
    assert_string_equal(
        field(*state, rendering_find(rendered, "shadow_allow_pods[0]"), "sourceRanges"), "absent");
    assert_non_null(resource_unknown(rendering_find(rendered, "shadow_allow_pods[0]")));
}

static void fields_say_where_they_came_from(void **state)
{
    const Rendered *rendered =
        rendering_call(rendering_context(*state), "root", NULL,
                       "node_pools = [{name = \"web\", disk_size_gb = 50}]\n"
                       "node_pools_labels = {all = {a = \"1\"}, web = {b = \"2\"}}\n"
                       "node_pools_tags = {all = [\"one\"], web = [\"two\"]}");
    const Resource *pool = rendering_find(rendered, POOL);
    static const char *const written[][3] = {
        {"config.diskSizeGb", "node_pools", "50"},
        {"config.labels.a", "node_pools_labels", "\"1\""},
        {"config.labels.b", "node_pools_labels", "\"2\""},
        {"config.tags.3", "node_pools_tags", "\"two\""},
    };
    for (size_t i = 0; i < COUNT_OF(written); i++) {
        const Origin *origin = resource_origin(pool, written[i][0]);
        assert_string_equal(origin->input, written[i][1]);
        assert_string_equal(range_text(*state, origin->range), written[i][2]);
    }
    const Origin *disk = resource_origin(pool, "config.diskType");
    assert_true(disk->defaulted);
    assert_string_equal(disk->key, "disk_type");
}

static void a_secret_marks_every_field_that_holds_it(void **state)
{
    const RenderContext *context = rendering_context(*state);
    const Release *release = catalog_latest(context->catalog, variant_named("private-cluster"));
    for (size_t i = 0; i < release->input_count; i++) {
        const ReleaseInput *input = &release->inputs[i];
        if (input->type->kind != TYPE_STRING || input->limit)
            continue;
        const Rendered *rendered =
            rendering_call(context, "private-cluster", NULL,
                           text_format(*state,
                                       "add_cluster_firewall_rules = true, configure_ip_masq = "
                                       "true\n%s = sensitive(\"hush\")",
                                       input->name));
        VEC_EACH(resource, &rendered->resources) {
            const char *key = NULL;
            json_t *member = NULL;
            json_object_foreach((*resource)->body, key, member)
                if (text_contains(json_print(*state, member, JSON_ENCODE_ANY), "hush") &&
                    !resource_is_sensitive(*resource, key))
                    fail_msg("%s shows in %s of %s", input->name, key, (*resource)->address);
        }
        assert_false(text_contains(value_to_hcl(*state, rendered->outputs), "hush"));
    }
}

static bool shows_the_unknown(const Rendered *rendered)
{
    VEC_EACH(resource, &rendered->resources) {
        const Unknown *unknown = resource_unknown(*resource);
        if (unknown && unknown->cause == UNKNOWN_MISSING)
            return true;
    }
    return rendered->unlisted;
}

static const char *contents(Arena *arena, const Rendered *rendered)
{
    Buf all = {.arena = arena};
    VEC_EACH(resource, &rendered->resources)
        buf_printf(&all, "%s %s\n", (*resource)->address,
                   json_print(arena, (*resource)->body, JSON_SORT_KEYS));
    return buf_text(&all);
}

/* Whatever differs because of an unknown says so; it is never passed off as a known value. */
static void any_input_may_be_unknown(void **state)
{
    static const char *const busy = "add_cluster_firewall_rules = true, configure_ip_masq = true, "
                                    "grant_registry_access = true\n";
    RenderContext *context = rendering_context(*state);
    for (const char *const *variant = WORDS("beta-private-cluster-update-variant",
                                            "beta-autopilot-public-cluster", "safer-cluster");
         *variant; variant++) {
        context->arena = *state;
        const Rendered *known = rendering_call(context, *variant, NULL, busy);
        const char *usual = contents(*state, known);
        for (size_t i = 0; i < known->bound->input_count; i++) {
            SCRATCH_ARENA(scratch);
            const char *name = known->bound->inputs[i].name;
            context->arena = scratch;
            const Rendered *rendered = rendering_call(
                context, *variant, NULL, text_format(scratch, "%s%s = missing.any", busy, name));
            assert_string_equal(language_first_error(scratch, context->diags), "");
            if (rendered->unread.count > 0)
                fail_msg("an unknown %s makes %s unread", name, rendered->unread.items->path);
            if (!text_equal(contents(scratch, rendered), usual) && !shows_the_unknown(rendered))
                fail_msg("an unknown %s passes for known in %s", name, *variant);
        }
    }
}

static void unknown_pools_are_not_taken_for_none(void **state)
{
    for (const char *const *pools =
             WORDS("missing.any", "[missing.any]", "[{name = missing.string}]");
         *pools; pools++) {
        const char *call =
            text_format(*state, "node_pools = %s\nnode_pools_labels = {web = {a = 1}}", *pools);
        const Rendered *rendered = rendering_call(rendering_context(*state), "root", NULL, call);
        assert_non_null(rendered->unlisted);
        assert_string_equal(rendered->unlisted_input, "node_pools");
        assert_int_equal(rendered->unread.count, 0);
        assert_false(value_is_known(value_get(rendered->outputs, "node_pools_names")));
    }
}

static void values_that_fit_no_field_are_named(void **state)
{
    static const char *const cases[][2] = {
        {"node_pools = [{name = \"web\", disk_size_gb = 1.5}]",
         "disk_size_gb must be a whole number"},
        {"node_pools = [{name = \"web\", node_affinity = \"[]\"}]", "node_affinity"},
        {"node_pools_hugepage_size_2m = {all = \"many\"}",
         "node_pools_hugepage_size_2m[\"all\"] must be"},
        {"timeouts = {create = \"45\"}", "must be a duration"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const RenderContext *context = rendering_context(*state);
        rendering_call(context, "root", NULL, cases[i][0]);
        assert_contains(language_first_error(*state, context->diags), cases[i][1]);
    }
}

static void short_scopes_are_spelt_out(void **state)
{
    const Rendered *rendered =
        rendering_call(rendering_context(*state), "root", NULL,
                       "node_pools = [{name = \"web\"}], node_pools_oauth_scopes = {web = "
                       "[\"cloud-platform\", \"storage-ro\"]}");
    assert_string_equal(field(*state, rendering_find(rendered, POOL), "config.oauthScopes"),
                        "[\"https://www.googleapis.com/auth/cloud-platform\","
                        "\"https://www.googleapis.com/auth/devstorage.read_only\"]");
}

static void an_old_release_keeps_its_own_grants_names_and_outputs(void **state)
{
    const Rendered *rendered = rendering_call(
        rendering_context(*state), "root", "22.0.0",
        "name = \"a-name-of-more-than-twenty-five\", add_cluster_firewall_rules = true");
    assert_non_null(rendering_find(rendered, "cluster_service_account-log_writer[0]"));
    assert_null(rendering_find(rendered, "_node_service_account[0]"));
    assert_string_equal(field(*state, rendering_find(rendered, "master_webhooks[0]"), "name"),
                        "\"gke-a-name-of-more-than-twent-webhooks\"");
    assert_string_equal(output(*state, rendered, "node_pools_names"),
                        "[\"default-node-pool\", \"\"]");
    assert_null(value_get(rendered->outputs, "endpoint_dns"));

    const Resource *cluster = rendered_cluster(rendered);
    for (const char *const *path =
             WORDS("securityPostureConfig.mode", "addonsConfig.dnsCacheConfig.enabled",
                   "meshCertificates.enableCertificates",
                   "autoscaling.defaultComputeClassConfig.enabled");
         *path; path++)
        assert_true(resource_origin(cluster, *path)->left);
    assert_false(resource_origin(cluster, "shieldedNodes.enabled")->left);
}

static void every_release_renders_and_states_all_its_outputs(void **state)
{
    RenderContext *context = rendering_context(*state);
    size_t count = 0;
    const Version *versions = catalog_versions(&count);
    const char *const *variants =
        WORDS("root", "safer-cluster", "beta-private-cluster-update-variant", "private-cluster");
    for (size_t i = 0; i < count; i++) {
        SCRATCH_ARENA(scratch);
        context->arena = scratch;
        const Rendered *rendered =
            rendering_call(context, variants[i % 4], version_text(scratch, versions[i]), "");
        assert_string_equal(language_first_error(scratch, context->diags), "");
        assert_string_equal(rendered_cluster(rendered)->id, RENDERING_CLUSTER);
        assert_int_equal(rendered->outputs->unknown->cause, UNKNOWN_PENDING);
        assert_int_equal(rendered->unread.count, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UNIT(latest_is_the_highest_version_then_the_live_one),
        UNIT(unset_zones_are_left_as_they_are),
        UNIT(a_providers_default_is_enforced_only_after_gkeform_set_the_field),
        UNIT(our_own_descriptions_are_never_compared),
        UNIT(a_new_suffix_is_not_given_out_offline),
        UNIT(a_project_in_a_domain_has_its_own_account_addresses),
        UNIT(a_rule_waits_for_every_one_of_its_ranges),
        UNIT(fields_say_where_they_came_from),
        UNIT(a_secret_marks_every_field_that_holds_it),
        UNIT(any_input_may_be_unknown),
        UNIT(unknown_pools_are_not_taken_for_none),
        UNIT(values_that_fit_no_field_are_named),
        UNIT(short_scopes_are_spelt_out),
        UNIT(an_old_release_keeps_its_own_grants_names_and_outputs),
        UNIT(every_release_renders_and_states_all_its_outputs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
