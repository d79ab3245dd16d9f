#include "cli/handover_run.h"

#include <unistd.h>

#include "adopt/generated.h"
#include "base/file_write.h"
#include "base/path.h"
#include "config/address.h"
#include "project/sharing.h"
#include "report/diff.h"

bool handover_run_check_flags(Run *run)
{
    const char *call = flag_text(&run->args, FLAG_CALL);
    if (call && !text_starts(address_normalize(run->arena, call), "module."))
        run_usage_error(run, "-call takes the address of a module, such as module.gke.");
    if (flag_on(&run->args, FLAG_WRITE) && flag_on(&run->args, FLAG_SANDBOX))
        run_usage_error(run,
                        "-write would change the real files to suit a cluster in the sandbox.");
    return !diags_failed(&run->diags);
}

static void choose(HandoverRun *transfer, const Plan *plan, const char *only)
{
    Run *run = transfer->run;
    Wanted *wanted = transfer->wanted;
    Handover *handover = &transfer->handover;
    *handover = (Handover){run->arena, &run->diags, wanted->project->catalog,
                           .evaluation = wanted->evaluation};
    handover_choose(handover, wanted->calls, wanted->rendered.items, wanted->call_count, only);
    handover_read_state(handover, wanted->project->state);
    VEC_EACH(change, &plan->changes)
        if (!only || handover_call_of(handover, (*change)->address))
            VEC_PUSH(run->arena, &transfer->changes, *change);
}

bool handover_run_start(Run *run, Online *online, HandoverRun *transfer)
{
    const char *call = flag_text(&run->args, FLAG_CALL);
    Planned planned = planning_make(online, &run->diags, &(PlanOptions){0});
    if (!planned.plan)
        return false;
    *transfer = (HandoverRun){.run = run, .online = online, .wanted = planned.wanted};
    choose(transfer, planned.plan, call ? address_normalize(run->arena, call) : NULL);

    size_t differing = 0;
    VEC_EACH(change, &transfer->changes)
        differing += (*change)->action != ACTION_NONE;
    if (transfer->changes.count == 0) {
        diag_error(&run->diags, NO_RANGE, "nothing-to-hand-over", "No such call",
                   "%s holds no call whose objects gkeform can manage. `gkeform inputs` lists the "
                   "calls.",
                   call ? call : "This directory");
    } else if (online->record->operations.count > 0) {
        diag_error(&run->diags, NO_RANGE, "operation-running", "An apply has not finished",
                   "Run `gkeform apply` first, which waits for it.");
    } else if (differing > 0 && !flag_on(&run->args, FLAG_FORCE)) {
        run_print_plan(run, &planned);
        diag_error(
            &run->diags, NO_RANGE, "plan-not-empty", "The plan is not empty",
            "The files and the cloud differ in %zu object%s, which the new owner would change "
            "at once. Apply with the present owner or correct the files first, or add -force.",
            differing, text_plural(differing));
    }
    return !diags_failed(&run->diags);
}

bool handover_run_has_state(HandoverRun *transfer, Severity severity)
{
    const Project *project = transfer->online->project;
    const char *backend = config_backend(project->config)->type;
    if (project->state || text_in(backend, WORDS("local", "gcs")))
        return true;
    Run *run = transfer->run;
    diag_add(&run->diags, &(Diag){.severity = severity,
                                  .rule = "state-needed",
                                  .summary = "Terraform's state is needed",
                                  .detail = text_format(
                                      run->arena,
                                      "It says which random suffixes Terraform holds, and gkeform "
                                      "does not read a %s backend. Save the output of `terraform "
                                      "state pull`, and pass it with -state.",
                                      backend)});
    return false;
}

const Module *handover_run_inner_module(Arena *arena, const Call *call)
{
    Diags absent = {.arena = arena};
    return call->adopted ? module_read(arena, &absent,
                                       path_join(arena, call->adopted->dir, GENERATED_INNER), NULL)
                         : NULL;
}

void handover_run_check_sharing(HandoverRun *transfer, const FileChanges *edited)
{
    Run *run = transfer->run;
    Arena *arena = run->arena;
    const Config *config = transfer->online->project->config;
    bool write = flag_on(&run->args, FLAG_WRITE);
    Strings files = {0};
    VEC_EACH(change, edited) {
        VEC_PUSH(arena, &files, change->path);
        if (file_has_hard_links(change->path))
            (write ? diag_error : diag_warning)(
                &run->diags, NO_RANGE, "shared-file", "The file to edit is shared",
                "%s has hard links, which would change with it. Replace it with a copy first.",
                change->path);
    }
    Sharers sharers = sharing_find(arena, config_fs(config), &(Configs){&config, 1, 1}, &files);
    VEC_EACH(sharer, &sharers) {
        bool accepted = sharer->as_module && flag_on(&run->args, FLAG_FORCE);
        (write && !accepted ? diag_error : diag_warning)(
            &run->diags, NO_RANGE, "shared-file", "The file to edit is shared",
            sharer->as_module
                ? "%s is in a module that %s calls too, whose cluster would change owner as well. "
                  "Give this directory a copy of the module; or add -force, and run the same "
                  "command there before Terraform does."
                : "%s is, through a symbolic link, also a file of %s, where the call would lose "
                  "its module. Replace the link with a copy first.",
            sharer->file, sharer->dir);
    }
}

void handover_run_show(Run *run, const FileChanges *edited, const FileChanges *generated)
{
    Buf out = {.arena = run->arena};
    diff_print(&out, &run->out, edited);
    buf_add(&out, edited->count > 0 && generated->count > 0 ? "\n" : "");
    VEC_EACH(change, generated) {
        const char *verb = change->after.data ? "changed" : "removed";
        buf_printf(&out, "%-8s %s\n", change->before.data ? verb : "new",
                   text_printable(run->arena, change->path, false));
    }
    run_print(run, text_format(run->arena, "%s%s", buf_text(&out), out.length > 0 ? "\n" : ""));
}

bool handover_run_write(Run *run, const FileChanges *edited, const FileChanges *generated)
{
    FileChanges all = {0};
    VEC_EACH(change, generated)
        VEC_PUSH(run->arena, &all, *change);
    VEC_EACH(change, edited)
        VEC_PUSH(run->arena, &all, *change);
    if (!file_changes_write(&run->diags, &all))
        return false;

    /* Backwards, as an inner folder comes last. One that holds anything else stays. */
    for (size_t i = generated->count; i-- > 0;)
        if (!generated->items[i].after.data)
            rmdir(path_folder(run->arena, generated->items[i].path));
    return true;
}
