#include "base/path.h"
#include "cli/checks.h"
#include "cli/command.h"
#include "cli/roots.h"
#include "report/diagnostics.h"
#include "report/rules.h"
#include "report/validation.h"

static void add_path(Run *run, const char *path, Roots *roots, Strings *folders)
{
    Arena *arena = run->arena;
    if (!file_exists(path)) {
        diag_error(&run->diags, NO_RANGE, "no-configuration", "No such file or directory",
                   "%s does not exist.", path);
    } else if (flag_on(&run->args, FLAG_RECURSIVE) && file_is_folder(path)) {
        Roots found = roots_find(arena, &run->diags, run, path);
        VEC_EACH(root, &found)
            VEC_PUSH(arena, roots, *root);
    } else {
        strings_add_once(arena, folders,
                         file_is_folder(path) ? path_clean(arena, path) : path_folder(arena, path));
    }
}

static Roots find_roots(Run *run)
{
    Roots roots = {0};
    Strings folders = {0};
    if (!run->args.words.count && !flag_on(&run->args, FLAG_RECURSIVE)) {
        Project *project = project_open(run);
        if (project)
            VEC_PUSH(run->arena, &roots, (Root){NULL, project});
        return roots;
    }
    if (!run->args.words.count)
        add_path(run, ".", &roots, &folders);
    VEC_EACH(path, &run->args.words)
        add_path(run, *path, &roots, &folders);
    VEC_EACH(folder, &folders) {
        ConfigOptions options = project_options(run->arena, run, *folder);
        Project *project = project_load(run->arena, &run->diags, run, &options);
        if (project)
            VEC_PUSH(run->arena, &roots, (Root){*folder, project});
    }
    return roots;
}

static ValidatedRoot validate_root(Run *run, const Root *root)
{
    ValidatedRoot validated = {root->dir ? root->dir : "."};
    Wanted *wanted = wanted_start(run->arena, root->project, NULL);
    wanted_collect(wanted);
    validated.result = checks_run(wanted);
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
    VEC_EACH(root, &roots)
        VEC_PUSH(run->arena, &validation, validate_root(run, root));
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
