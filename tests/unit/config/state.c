#include "config/state.h"

#include <string.h>

#include "base/file.h"
#include "lang/print.h"
#include "tests/unit/unit.h"

static void reads_objects_with_their_marks(void **state)
{
    Diags diags = {.arena = *state};
    Bytes text = {0};
    assert_int_equal(file_read(*state, "tests/fuzz/seeds/state/pools.json", STATE_MAX_BYTES, &text),
                     0);
    const TerraformState *read = state_parse(*state, &diags, "s", text.data, text.length);
    size_t count;
    state_objects(read, &count);
    assert_int_equal(count, 2);

    const StateObject *pool =
        state_find(read, "module.gke[\"eu\"].google_container_node_pool.pools[\"web\"]");
    assert_string_equal(state_string(pool, "name"), "web");
    assert_null(state_string(pool, "node_config"));
    assert_string_equal(value_to_hcl(*state, state_value(*state, pool)),
                        "{ name = \"web\", node_config = [{ labels = (sensitive value) }] }");

    const StateObject *remote = state_find(read, "data.terraform_remote_state.net");
    assert_string_equal(value_to_hcl(*state, state_value(*state, remote)),
                        "{ outputs = { n = 1.5 } }");
}

static void a_state_may_hold_nothing(void **state)
{
    Diags diags = {.arena = *state};
    assert_null(
        state_find(state_parse(*state, &diags, "s", "\xef\xbb\xbf{\"version\":4}", 16), "a.b"));
    assert_null(state_find(NULL, "a.b"));
    assert_false(diags_failed(&diags));
}

static void names_what_it_cannot_read(void **state)
{
    static const char *const rows[][2] = {
        {"{\"version\": 4, \"password\": hunter2}", "not JSON"},
        {"\xff\xfe{", "byte order mark of UTF-16"},
        {"", "is empty"},
        {"\xef\xbb\xbf\r\n", "is empty"},
        {"[]", "not a Terraform state"},
        {"{\"version\": 4, \"resources\": {}}", "not a Terraform state"},
        {"{\"version\": 3}", "0.11"},
        {"{\"version\": 5}", "newer format"},
        {"{\"format_version\": \"1.0\"}", "terraform show"},
        {"{\"encrypted_data\": \"\"}", "encrypted"},
        {"{\"version\": 4, \"resources\": [{}]}", "damaged at resource 1"},
        {"{\"version\": 4, \"resources\": [{\"type\": \"a\", \"name\": \"b\", \"instances\": "
         "[1]}]}",
         "damaged"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Diags diags = {.arena = *state};
        assert_null(state_parse(*state, &diags, "s", rows[i][0], strlen(rows[i][0])));
        assert_contains(diags.list.items[0]->detail, rows[i][1]);
        assert_false(text_contains(diags.list.items[0]->detail, "hunter"));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UNIT(reads_objects_with_their_marks),
        UNIT(a_state_may_hold_nothing),
        UNIT(names_what_it_cannot_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
