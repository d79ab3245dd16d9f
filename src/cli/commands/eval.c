#include <string.h>

#include "cli/command.h"
#include "cli/options.h"
#include "lang/print.h"
#include "lang/syntax/parse.h"
#include "lang/value_json.h"
#include "project/wanted.h"
#include "report/diagnostics.h"

static void add_json(Buf *out, Diags *diags, const Value *value, Range range)
{
    if (!value_write_json(out, value))
        diag_error(diags, range, "not-json", "Value cannot be written as JSON",
                   "It holds an infinity, which JSON does not have.");
}

static void add_text(Buf *out, const Value *value, bool show_sensitive)
{
    Buf text = {.arena = out->arena};
    print_value(&text, value,
                (PrintStyle){.multiline = true, .typed = true, .show_sensitive = show_sensitive});
    buf_printf(out, "%s\n", text_printable(out->arena, buf_text(&text), true));
}

/* JSON has no way to write an unknown or a hidden value, and null would be a lie. */
static void add_value_json(Buf *out, Diags *diags, const Value *value, bool show_sensitive)
{
    const Unknown *why = value->unknown;
    if (why)
        diag_error(diags, NO_RANGE, "unknown-value", "Value is not known", "It depends on %s.",
                   why->address ? text_format(out->arena, "%s: supply that with -set", why->address)
                                : "something that only an apply decides");
    else if (value->has_sensitive && !show_sensitive)
        diag_error(diags, NO_RANGE, "sensitive-value", "Value is sensitive",
                   "Add -show-sensitive to print it.");
    else
        add_json(out, diags, value, NO_RANGE);
    buf_add_char(out, '\n');
}

static void add_outputs_json(Buf *out, Diags *diags, const ConfigOutput *outputs, size_t count,
                             bool show_sensitive)
{
    Arena *arena = out->arena;
    Strings unknown = {0};
    Strings sensitive = {0};
    const char *separator = "";
    buf_add(out, "{\"outputs\":{");
    for (size_t i = 0; i < count; i++) {
        const ConfigOutput *output = &outputs[i];
        if (output->sensitive)
            VEC_PUSH(arena, &sensitive, output->name);
        if (!value_is_known(output->value)) {
            VEC_PUSH(arena, &unknown, output->name);
        } else if (!output->sensitive || show_sensitive) {
            buf_printf(out, "%s\"%s\":", separator, output->name);
            add_json(out, diags, output->value, output->range);
            separator = ",";
        }
    }
    buf_printf(out, "},\"unknown\":%s,\"sensitive\":%s}\n",
               json_print(arena, json_new_strings(arena, &unknown), JSON_COMPACT),
               json_print(arena, json_new_strings(arena, &sensitive), JSON_COMPACT));
}

static void add_outputs(Buf *out, const Run *run, Wanted *wanted)
{
    bool show_sensitive = flag_on(&run->args, FLAG_SHOW_SENSITIVE);
    size_t count;
    const ConfigOutput *outputs = evaluation_outputs(wanted->evaluation, &count);
    if (run_format_is(run, "json")) {
        add_outputs_json(out, &wanted->diags, outputs, count, show_sensitive);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        buf_printf(out, "%s = ", outputs[i].name);
        add_text(out, outputs[i].value, show_sensitive);
    }
}

static void add_expression(Buf *out, const Run *run, Wanted *wanted, const char *text)
{
    bool show_sensitive = flag_on(&run->args, FLAG_SHOW_SENSITIVE);
    const Source *source = source_new(out->arena, "<expression>", text, strlen(text));
    const Value *value = evaluation_expression(
        wanted->evaluation, parse_expression(out->arena, &wanted->diags, source));
    if (diags_failed(&wanted->diags))
        return;
    if (run_format_is(run, "json"))
        add_value_json(out, &wanted->diags, value, show_sensitive);
    else
        add_text(out, value, show_sensitive);
}

static bool evaluate(Run *run, Buf *out)
{
    /* An expression needs no files, so that any directory serves as a calculator. */
    const char *text = run->args.words.count > 0 ? run->args.words.items[0] : NULL;
    ProjectOptions options = options_project(run);
    options.may_be_empty = text != NULL;
    Project *project = project_load(run->arena, &run->diags, &options);
    if (!project)
        return false;

    Wanted *wanted = wanted_start(run->arena, project, NULL);
    if (evaluation_check_strictly(wanted->evaluation)) {
        if (text)
            add_expression(out, run, wanted, text);
        else
            add_outputs(out, run, wanted);
    }
    return wanted_report(wanted, &run->diags);
}

static int eval(Run *run)
{
    Buf out = {.arena = run->arena};
    if (evaluate(run, &out)) {
        run_print(run, buf_text(&out));
        return EXIT_OK;
    }
    if (run_format_is(run, "json")) {
        run_print_json(run, diagnostics_json(run->arena, &run->diags));
        run_diags_reported(run);
    }
    return EXIT_ERROR;
}

const Command eval_command = {
    .name = "eval",
    .operands = "[EXPR]",
    .most_operands = 1,
    .summary = "Evaluate an expression, or the root outputs",
    .description =
        "Evaluates EXPR in the root module, or with no EXPR each root output. It works offline, "
        "and is as strict as `terraform plan`: an error anywhere in the directory stops it, used "
        "or "
        "not.\n\n"
        "  gkeform eval 'cidrsubnet(local.range, 4, 1)'\n"
        "  gkeform eval -var-file=prod.tfvars module.vpc.subnets_names",
    .flags = FLAGS(CONFIG_FLAGS, FLAG_SHOW_SENSITIVE),
    .formats = WORDS("json"),
    .run = eval,
};
