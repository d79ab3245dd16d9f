#include <string.h>

#include "base/path.h"
#include "cli/command.h"
#include "project/checks.h"
#include "project/roots.h"
#include "report/diagnostics.h"
#include "report/rules.h"
#include "report/validation.h"

static void refuse_path(Run *run, const char *path, const char *problem)
{
    diag_error(&run->diags, NO_RANGE, "no-configuration", "No configuration files", "%s %s.", path,
               problem);
}

/*
 * Whether a call could be reached from `folder`, going by its text alone. A repository also holds
 * templates and other clouds' code, whose faults are not gkeform's to report.
 */
static bool may_lead_to_call(const char *folder, bool *configured)
{
    SCRATCH_ARENA(scratch);
    Strings names = {0};
    file_list(scratch, folder, &names);
    VEC_EACH(name, &names) {
        Bytes text;
        if (!module_file_name_counts(*name))
            continue;
        *configured = true;
        const char *path = path_join(scratch, folder, *name);
        if (text_ends(*name, ".gkeform") ||
            file_read(scratch, path, MODULE_FILE_MAX_BYTES, &text) ||
            strlen(text.data) != text.length || strstr(text.data, "kubernetes-engine") ||
            strstr(text.data, "\"./") || strstr(text.data, "\"../"))
            return true;
    }
    return *configured && file_exists(path_join(scratch, folder, ".terraform/modules"));
}

static void add_folders(Run *run, const char *path, Strings *folders)
{
    Arena *arena = run->arena;
    bool is_folder = file_is_folder(path);
    bool searching = is_folder && flag_on(&run->args, FLAG_RECURSIVE);
    bool configured = false;
    Strings found = {0};
    if (searching)
        roots_folders(arena, path, &found);
    else
        VEC_PUSH(arena, &found, is_folder ? path_clean(arena, path) : path_folder(arena, path));
    VEC_EACH(folder, &found) {
        bool promising = may_lead_to_call(*folder, &configured);
        if (promising || (configured && is_folder && !searching))
            strings_add_once(arena, folders, *folder);
    }
    if (is_folder && !configured)
        refuse_path(run, path, searching ? "holds no .tf file at any depth" : "holds no .tf file");
}

static Roots find_roots(Run *run)
{
    Strings folders = {0};
    Strings paths = run->args.words;
    if (!paths.count && !flag_on(&run->args, FLAG_RECURSIVE)) {
        Roots roots = {0};
        Project *project = project_open(run);
        if (project)
            VEC_PUSH(run->arena, &roots, (Root){NULL, project});
        return roots;
    }
    if (!paths.count)
        VEC_PUSH(run->arena, &paths, ".");
    VEC_EACH(path, &paths) {
        if (file_exists(*path))
            add_folders(run, *path, &folders);
        else
            refuse_path(run, *path, "does not exist");
    }
    return roots_load(run->arena, &run->diags, run, &folders);
}

static ValidatedRoot validate_root(Run *run, const Root *root)
{
    ValidatedRoot validated = {root->dir ? root->dir : "."};
    /* Who manages an object is for a plan to say: it is no fault of the files. */
    VEC_PUSH(run->arena, &root->project->ignored, "left-to-terraform");
    Wanted *wanted = wanted_start(run->arena, root->project, NULL);
    wanted_collect(wanted);
    validated.result = checks_run(wanted, &wanted->diags);
    for (size_t i = 0; i < wanted->call_count; i++)
        VEC_PUSH(run->arena, &validated.calls, wanted->calls[i]->address);
    wanted_report(wanted, &run->diags);
    return validated;
}

static void report(Run *run, const Validation *validation, bool failed)
{
    Buf out = {.arena = run->arena};
    if (run_format_is(run, "json")) {
        json_t *document = diagnostics_json(run->arena, &run->diags);
        json_put_bool(document, "valid", !failed);
        validation_json(run->arena, validation, document);
        run_print_json(run, document);
    } else if (run_format_is(run, "sarif")) {
        run_print_json(run, diagnostics_sarif(run->arena, &run->diags));
    } else {
        if (run_format_is(run, "github"))
            diagnostics_github(&out, &run->diags);
        else
            run_show_diags(run);
        validation_text(&out, &run->out, validation, &run->diags, failed);
        run_print(run, buf_text(&out));
    }
    run_diags_reported(run);
}

static int validate(Run *run)
{
    if (flag_on(&run->args, FLAG_RULES)) {
        Buf out = {.arena = run->arena};
        rules_markdown(&out);
        run_print(run, buf_text(&out));
        return EXIT_OK;
    }
    Validation validation = {0};
    Roots roots = find_roots(run);
    VEC_EACH(root, &roots) {
        root->project->catalog = roots.items[0].project->catalog; /* it keeps what it has read */
        VEC_PUSH(run->arena, &validation, validate_root(run, root));
    }
    bool failed = diags_failed(&run->diags) ||
                  (flag_on(&run->args, FLAG_STRICT) && run->diags.list.count > 0);
    report(run, &validation, failed);
    return failed ? EXIT_ERROR : EXIT_OK;
}

const Command validate_command = {
    .name = "validate",
    .operands = "[PATH...]",
    .most_operands = ANY_NUMBER,
    .summary = "Check each call against the module and GKE's rules",
    .description =
        "Finds the mistakes that Terraform meets only part-way through an apply, or never: a disk "
        "that the machine refuses, a range too small for the pools, a setting that has no effect. "
        "It needs no init and no credentials, and opens no connection.\n\n"
        "A variable with no value is unknown. What depends on one is listed as not checked, with "
        "the flag that would supply it.\n\n"
        "Each PATH is a directory, or a file that stands for its directory. The exit code is 1 "
        "after an error, and with -strict after a warning too.",
    .flags = FLAGS(FLAG_RECURSIVE, FLAG_STRICT, FLAG_RULES, CONFIG_FLAGS),
    .formats = WORDS("json", "sarif", "github"),
    .run = validate,
};
