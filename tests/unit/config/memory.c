/* A whole project is read through base/fs.h: none of these files is on the disk. */
#include "tests/unit/unit.h"

#include <errno.h>
#include <string.h>

#include "config/evaluation.h"
#include "lang/syntax/parse.h"
#include "project/upgrading.h"
#include "project/validate.h"

static const char *const estate[][2] = {
    {"live/main.tf", "variable \"a\" {}\n"
                     "variable \"b\" {}\n"
                     "variable \"c\" {}\n"
                     "module \"local\" { source = \"../modules/gke\" }\n"
                     "module \"installed\" { source = \"acme/names/google\" }\n"
                     "resource \"random_id\" \"suffix\" { byte_length = 2 }\n"},
    {"live/twin.tf", "locals { reader = \"terraform\" }\n"},
    {"live/twin.tofu", "locals { reader = \"tofu\" }\n"},
    {"live/terraform.tfvars", "a = \"plain\"\n"},
    {"live/x.auto.tfvars.json", "{\"b\": \"automatic\"}"},
    {"live/.terraform.lock.hcl", "# This file is maintained automatically by \"tofu init\".\n"},
    {"live/.terraform/environment", "\xef\xbb\xbfprod\r\n"},
    {"live/.terraform/modules/modules.json",
     "{\"Modules\": [{\"Key\": \"installed\", \"Source\": \"acme/names/google\", "
     "\"Dir\": \".terraform/modules/installed\"}]}"},
    {"live/.terraform/modules/installed/main.tf", "output \"name\" { value = \"installed\" }\n"},
    {"live/terraform.tfstate.d/prod/terraform.tfstate",
     "{\"version\": 4, \"resources\": [{\"type\": \"random_id\", \"name\": \"suffix\", "
     "\"instances\": [{\"attributes\": {\"hex\": \"beef\"}}]}]}"},
    {"live/data/one.txt", "one"},
    {"live/data/deep/two.txt", "${n} and two"},
    {"given.tfvars", "c = \"given\"\n"},
    {"modules/gke/main.tf", "module \"gke\" {\n"
                            "  source = \"terraform-google-modules/kubernetes-engine/google\"\n"
                            "  version = \"33.0.0\"\n"
                            "  project_id = \"demo-project\"\n"
                            "  name = \"orders\"\n"
                            "  region = \"us-central1\"\n"
                            "  network = \"vpc\"\n"
                            "  subnetwork = \"nodes\"\n"
                            "  ip_range_pods = \"pods\"\n"
                            "  ip_range_services = \"services\"\n"
                            "}\n"},
};

static ProjectOptions in_memory(Arena *arena)
{
    static const VariableFlag given = {true, "given.tfvars"};
    Map texts = {0};
    for (size_t i = 0; i < COUNT_OF(estate); i++)
        map_put(arena, &texts, estate[i][0], estate[i][1]);
    return (ProjectOptions){
        {.dir = "live", .variables = &given, 1, .fs = fs_memory(arena, &texts, NULL)}};
}

static void evaluates_every_kind_of_file(void **state)
{
    static const char *const rows[][2] = {
        {"join(\" \", [var.a, var.b, var.c])", "plain automatic given"},
        {"local.reader", "tofu"},
        {"terraform.workspace", "prod"},
        {"module.installed.name", "installed"},
        {"random_id.suffix.hex", "beef"},
        {"file(\"data/one.txt\")", "one"},
        {"filebase64(\"data/one.txt\")", "b25l"},
        {"templatefile(\"data/deep/two.txt\", {n = 1})", "1 and two"},
        {"join(\" \", fileset(\"data\", \"**/*.txt\"))", "deep/two.txt one.txt"},
        {"abspath(\"data\")", "/live/data"},
        {"tostring(fileexists(\"data/one.txt\"))", "true"},
        {"tostring(fileexists(\"/etc/passwd\"))", "false"},
    };
    Diags diags = {.arena = *state};
    ProjectOptions options = in_memory(*state);
    const Project *project = project_load(*state, &diags, &options);
    assert_non_null(project);
    Resolver resolver = {.state = project->state};
    Evaluation *evaluation = evaluation_start(*state, &diags, project->config, &resolver);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const Source *source = source_new(*state, "test", rows[i][0], strlen(rows[i][0]));
        const Value *value =
            evaluation_expression(evaluation, parse_expression(*state, &diags, source));
        assert_string_equal(value->text ? value->text : rows[i][0], rows[i][1]);
    }
    assert_int_equal(diags.list.count, 0);
}

static void validates_and_upgrades_a_tree(void **state)
{
    Diags diags = {.arena = *state};
    ProjectOptions options = in_memory(*state);
    Validation validation = validate_paths(*state, &diags, &options, &(Strings){0}, true);
    assert_int_equal(validation.count, 1);
    assert_string_equal(validation.items[0].calls.items[0], "module.local.module.gke");

    UpgradeRequest request = {catalog_open(*state)};
    const Upgrade *upgrade = upgrading_run(*state, &diags, &options, request, true).upgrade;
    assert_non_null(upgrade);
    assert_int_equal(upgrade->changes.count, 1);
    assert_string_equal(upgrade->changes.items[0].path, "modules/gke/main.tf");
    assert_false(text_contains(upgrade->changes.items[0].after.data, "\"33.0.0\""));
}

static void unsaved_text_hides_the_disk(void **state)
{
    Map texts = {0};
    map_put(*state, &texts, "tests/meson.build", "changed");
    map_put(*state, &texts, "tests/unsaved/new.tf", "new");
    FileSystem *fs = fs_memory(*state, &texts, fs_disk(*state));
    Bytes text = {0};
    const char *absolute = file_real_path(*state, "tests/meson.build");
    assert_int_equal(fs_read(fs, *state, absolute, 7, &text), 0);
    assert_string_equal(text.data, "changed");
    assert_int_equal(fs_read(fs, *state, absolute, 6, &text), EFBIG);
    assert_int_equal(fs_read(fs, *state, "tests/unsaved", 9, &text), EISDIR);
    assert_true(fs_exists(fs, "meson.build") && fs_is_folder(fs, "tests/unsaved"));

    FileEntries saved = {0};
    FileEntries all = {0};
    assert_int_equal(fs_list(fs_disk(*state), *state, "tests", &saved), 0);
    assert_int_equal(fs_list(fs, *state, "tests", &all), 0);
    assert_int_equal(all.count, saved.count + 1);
    assert_int_equal(fs_list(fs, *state, "tests/unsaved", &all), 0);
    assert_string_equal(all.items[0].name, "new.tf");
}

int main(void)
{
    const struct CMUnitTest tests[] = {UNIT(evaluates_every_kind_of_file),
                                       UNIT(validates_and_upgrades_a_tree),
                                       UNIT(unsaved_text_hides_the_disk)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
