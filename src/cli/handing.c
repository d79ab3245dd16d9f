#include "cli/handing.h"

#include <unistd.h>

#include "adopt/generated.h"
#include "base/file_write.h"
#include "base/path.h"
#include "config/address.h"
#include "project/sharing.h"
#include "report/diff.h"

bool handing_check_flags(Run *run)
{
    const char *call = flag_text(&run->args, FLAG_CALL);
    if (call && !text_starts(address_normalize(run->arena, call), "module."))
        run_usage_error(run, "-call takes the address of a module, such as module.gke.");
    if (flag_on(&run->args, FLAG_WRITE) && flag_on(&run->args, FLAG_SANDBOX))
        run_usage_error(run,
                        "-write would change the real files to suit a cluster in the sandbox.");
    return !diags_failed(&run->diags);
}

static void choose(Handing *handing, const Plan *plan, const char *only)
{
    Run *run = handing->run;
    Wanted *wanted = handing->wanted;
    Handover *handover = &handing->handover;
    *handover = (Handover){run->arena, &run->diags, wanted->project->catalog,
                           .evaluation = wanted->evaluation};
    handover_choose(handover, wanted->calls, wanted->rendered.items, wanted->call_count, only);
    handover_read_state(handover, wanted->project->state);
    VEC_EACH(change, &plan->changes)
        if (!only || handover_call_of(handover, (*change)->address))
            VEC_PUSH(run->arena, &handing->changes, *change);
}

bool handing_start(Run *run, Online *online, Handing *handing)
{
    const char *call = flag_text(&run->args, FLAG_CALL);
    Planned planned = planning_make(online, &run->diags, &(PlanOptions){0});
    if (!planned.plan)
        return false;
    *handing = (Handing){.run = run, .online = online, .wanted = planned.wanted};
    choose(handing, planned.plan, call ? address_normalize(run->arena, call) : NULL);

    size_t differing = 0;
    VEC_EACH(change, &handing->changes)
        differing += (*change)->action != ACTION_NONE;
    if (handing->changes.count == 0) {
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

bool handing_has_state(Handing *handing, Severity severity)
{
    const Project *project = handing->online->project;
    const char *backend = config_backend(project->config)->type;
    if (project->state || text_in(backend, WORDS("local", "gcs")))
        return true;
    Run *run = handing->run;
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

const Module *handing_inner_module(Arena *arena, const Call *call)
{
    Diags absent = {.arena = arena};
    return call->adopted ? module_read(arena, &absent,
                                       path_join(arena, call->adopted->dir, GENERATED_INNER), NULL)
                         : NULL;
}

void handing_check_sharing(Handing *handing, const FileChanges *edited)
{
    Run *run = handing->run;
    Arena *arena = run->arena;
    const Config *config = handing->online->project->config;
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

void handing_show(Run *run, const FileChanges *edited, const FileChanges *generated)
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

bool handing_write(Run *run, const FileChanges *edited, const FileChanges *generated)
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
