#include "config/evaluation.h"
#include "render/types.h"

#include <string.h>

#include "lang/print.h"
#include "lang/syntax/parse.h"
#include "tests/unit/unit.h"

static Evaluation *start(Arena *arena, Diags *diags, const Resolver *resolver)
{
    static const char *const environment[] = {"GOOGLE_REGION=asia-east1", NULL};
    *diags = (Diags){.arena = arena};
    ConfigOptions options = {.dir = "tests/cases/config/estate",
                             .environment = environment,
                             .describe_type = render_describe_type};
    const Config *config = config_load(arena, diags, &options);
    assert_non_null(config);
    return evaluation_start(arena, diags, config, resolver);
}

static const char *joined(Arena *arena, const char *const *texts, size_t count)
{
    return strings_join(arena, &(Strings){(const char **)texts, count, count}, " ");
}

static const Value *evaluate(Arena *arena, Evaluation *evaluation, const char *text)
{
    Diags diags = {.arena = arena};
    const Source *source = source_new(arena, "test", text, strlen(text));
    return evaluation_expression(evaluation, parse_expression(arena, &diags, source));
}

static void lists_calls_that_are_may_be_and_are_not(void **state)
{
    Diags diags;
    Evaluation *evaluation = start(*state, &diags, NULL);
    size_t count;
    evaluation_calls(evaluation, &count);
    assert_int_equal(count, 5);
    const Call *const *calls = evaluation_all_calls(evaluation, &count);
    assert_int_equal(count, 6);
    assert_int_equal(diags.list.count, 0);

    assert_string_equal(calls[0]->address, "module.platform[\"eu\"].module.gke");
    assert_string_equal(calls[0]->variant, "private-cluster");
    assert_string_equal(calls[0]->version, "~> 41.0");
    assert_true(calls[0]->has_depends_on && !calls[2]->has_depends_on);
    assert_string_equal(calls[4]->address, "module.maybe[*]");
    assert_int_equal(calls[4]->presence, PRESENCE_UNKNOWN);
    assert_string_equal(calls[4]->unknown->address, "var.extra");
    assert_int_equal(calls[5]->presence, PRESENCE_NONE);
    assert_int_equal(call_argument(calls[5], "name")->value->unknown->cause, UNKNOWN_MISSING);
}

static void an_argument_knows_where_it_came_from(void **state)
{
    Diags diags;
    size_t count;
    const Call *call = evaluation_calls(start(*state, &diags, NULL), &count)[1];
    const Argument *region = call_argument(call, "region");
    assert_string_equal(range_text(*state, region->value->range), "\"us-central1\"");
    assert_string_equal(call_argument(call, "network")->value->text,
                        "projects/acme-host/global/networks/net-us-central1");
    assert_null(call_argument(call, "version"));

    const Declaration *const *variables = call_variables(call, region, &count);
    assert_string_equal(variables[0]->address, "var.region");
    const char *const *needs = call_dependencies(call, &count);
    assert_string_equal(joined(*state, needs, count),
                        "module.platform[\"us\"].google_compute_network.this time_sleep.settle "
                        "google_project_service.container");
}

static void providers_are_passed_down(void **state)
{
    Diags diags;
    size_t count;
    const Call *const *calls = evaluation_calls(start(*state, &diags, NULL), &count);
    assert_string_equal(provider_argument(call_provider(calls[0], "google"), "project")->text,
                        "acme-host");
    assert_string_equal(provider_argument(call_provider(calls[2], "google"), "project")->text,
                        "acme");
    assert_string_equal(provider_argument(call_provider(calls[2], "google"), "region")->text,
                        "asia-east1");
    assert_null(provider_declaration(call_provider(calls[2], "google-beta")));
    assert_null(provider_argument(call_provider(calls[2], "kubernetes"), "region"));
}

static void a_host_leads_to_its_call(void **state)
{
    static const char *const rows[][2] = {
        {"kubernetes", "module.platform[\"us\"].module.gke"},
        {"kubernetes.through_auth", "module.platform[\"eu\"].module.gke"},
        {"kubernetes.through_data", "module.solo"},
        {"kubernetes.elsewhere", NULL},
        {"kubernetes.undeclared", NULL},
    };
    Diags diags;
    Evaluation *evaluation = start(*state, &diags, NULL);
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (!text_equal(provider_target(evaluation_provider(evaluation, rows[i][0]))->call,
                        rows[i][1]))
            fail_msg("wrong call for %s", rows[i][0]);
}

static void a_resource_has_blocks_and_a_lifecycle(void **state)
{
    Diags diags;
    size_t count;
    const ConfigResource *firewall =
        evaluation_plain_resources(start(*state, &diags, NULL), &count)[1];
    assert_int_equal(count, 4);
    const Argument *arguments = config_resource_arguments(firewall, &count);
    assert_int_equal(count, 2);
    assert_string_equal(value_to_hcl(*state, arguments[1].value),
                        "[{ protocol = \"icmp\" }, { ports = [80], protocol = \"tcp\" }, "
                        "{ ports = [53], protocol = \"udp\" }]");
    assert_string_equal(value_get(config_resource_value(firewall), "project")->text, "acme-host");

    ConfigLifecycle lifecycle = config_resource_lifecycle(firewall);
    assert_true(lifecycle.prevent_destroy && !lifecycle.ignore_all);
    assert_string_equal(joined(*state, lifecycle.ignore_changes, lifecycle.ignore_count),
                        "description priority labels[\"team\"]");
}

static void says_what_may_be_hiding(void **state)
{
    Diags diags;
    Evaluation *evaluation = start(*state, &diags, NULL);
    assert_contains(evaluation_hides(evaluation, "module.maybe[\"a\"].t.n"),
                    "instances of module.maybe");
    assert_contains(evaluation_hides(evaluation, "module.theirs.module.gke.t.n"),
                    "files of module.theirs");
    assert_null(evaluation_hides(evaluation, "module.platform[\"eu\"].module.gke.t.n"));
    assert_null(evaluation_hides(evaluation, "module.platform[\"asia\"].module.gke.t.n"));
    assert_null(evaluation_hides(evaluation, "module.idle[0].module.gke.t.n"));
    assert_null(evaluation_hides(evaluation, "module.gone.t.n"));
    assert_contains(evaluation_hides(evaluation, "module.platform[\"us\"].module.extra.t.n"),
                    "files of module.platform[\"us\"].module.extra");
}

typedef struct Asked {
    Arena *arena;
    size_t times;
} Asked;

static const Value *answer_call(void *context, const Call *call)
{
    Asked *asked = context;
    asked->times++;
    ValueEntry name = {.key = "name", .value = call_argument(call, "name")->value};
    return value_object(asked->arena, &name, 1);
}

static const Value *answer_pending(void *context, const ConfigResource *resource)
{
    Asked *asked = context;
    asked->times++;
    assert_int_equal(config_resource_attribute(resource, "other")->unknown->cause, UNKNOWN_MISSING);
    return value_pending(asked->arena, &type_any, NULL);
}

static void the_resolver_is_asked_once_and_last(void **state)
{
    Diags diags;
    Asked asked = {.arena = *state};
    Evaluation *evaluation =
        start(*state, &diags, &(Resolver){&asked, NULL, answer_call, answer_pending});
    assert_non_null(evaluate(*state, evaluation, "google_compute_firewall.web.self_link")->text);
    assert_int_equal(asked.times, 0);

    const Value *created = evaluate(*state, evaluation, "google_compute_firewall.web.created");
    assert_int_equal(created->unknown->cause, UNKNOWN_PENDING);
    assert_int_equal(evaluate(*state, evaluation, "google_compute_firewall.web")->rest->cause,
                     UNKNOWN_PENDING);
    assert_int_equal(asked.times, 1);

    /* The call's own argument reads this output, which is no cycle. */
    assert_string_equal(evaluate(*state, evaluation, "module.solo.name")->text, "solo");
    assert_string_equal(evaluate(*state, evaluation, "module.solo.other")->unknown->address,
                        "module.solo.other");
    assert_int_equal(asked.times, 2);
    assert_int_equal(diags.list.count, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UNIT(lists_calls_that_are_may_be_and_are_not),
        UNIT(an_argument_knows_where_it_came_from),
        UNIT(providers_are_passed_down),
        UNIT(a_host_leads_to_its_call),
        UNIT(a_resource_has_blocks_and_a_lifecycle),
        UNIT(says_what_may_be_hiding),
        UNIT(the_resolver_is_asked_once_and_last),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
