#include "tests/unit/unit.h"

#include <string.h>

#include "render/state.h"

#define ROBOT "projects/p/serviceAccounts/r@p.iam.gserviceaccount.com"

/* A type, its attributes as the provider stores them, and gkeform's id; NULL if it has none. */
static const char *const rows[][3] = {
    {"google_container_cluster", "'id': 'projects/p/locations/l/clusters/c'",
     "projects/p/locations/l/clusters/c"},
    {"google_compute_router_nat",
     "'project': 'p', 'region': 'r', 'router': 'projects/p/regions/r/routers/x', 'name': 'n'",
     "projects/p/regions/r/routers/x/nats/n"},
    {"google_project_service", "'project': 'p', 'service': 'iam.googleapis.com'",
     "projects/p/services/iam.googleapis.com"},
    {"google_project_iam_member",
     "'project': 'projects/p', 'role': 'roles/a', 'member': 'user:u', 'condition': []",
     "projects/p roles/a user:u"},
    {"google_service_account_iam_member",
     "'service_account_id': '" ROBOT
     "', 'role': 'roles/a', 'member': 'user:u', 'condition': [{'title': 't'}]",
     ROBOT " roles/a user:u t"},
    {"kubernetes_namespace", "'id': 'n'", "kubernetes_namespace.x"},
    {"google_project_iam_member", "'project': 'p'", NULL},
    {"google_storage_bucket", "'id': 'b'", NULL},
};

static void terraforms_objects_get_gkeforms_ids(void **state)
{
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const char *text =
            text_format(*state,
                        "{'version': 4, 'resources': [{'mode': 'managed', 'type': '%s', "
                        "'name': 'x', 'instances': [{'attributes': {%s}}]}]}",
                        rows[i][0], rows[i][1]);
        text = text_replace(*state, text, "'", "\"");
        Diags diags = {.arena = *state};
        World *world = world_new(*state);
        render_state(*state, world, state_parse(*state, &diags, "state", text, strlen(text)));
        OwnedList held = world_owned_at(*state, world, HOLDER_TERRAFORM, NULL);
        assert_false(diags_failed(&diags));
        assert_int_equal(held.count, rows[i][2] != NULL);
        VEC_EACH(owned, &held)
            assert_string_equal((*owned)->id, rows[i][2]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {UNIT(terraforms_objects_get_gkeforms_ids)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
