#include "cli/applying.h"

#include "cli/online.h"
#include "cli/outputs.h"
#include "cli/saved_flags.h"
#include "cloud/kubernetes.h"
#include "engine/executor.h"
#include "engine/rejoin.h"
#include "online/saved_plan.h"
#include "project/ignore.h"
#include "report/aftermath.h"
#include "report/diagnostics.h"
#include "report/progress.h"

enum { USUAL_PARALLELISM = 100 };

typedef struct Applying {
    Run *run;
    Online *online;
    PlanOptions options;
    const json_t *saved;
    Progress progress;
    Observer observer;
    Executor executor;
    const Plan *running; /* the plan that was last given to the executor */
    Strings replaced;    /* the values of -replace that have been dealt with */
} Applying;

static void write_progress(void *context, const char *text)
{
    Run *run = context;
    if (run_format_is(run, "json"))
        run_print(run, text);
    else
        run_say(run, "%s", text);
}

static void show_diags(Applying *self)
{
    Run *run = self->run;
    if (!self->progress.json) {
        run_show_diags(run);
        return;
    }
    SCRATCH_ARENA(scratch);
    Strings ignored = flag_list(scratch, &run->args, FLAG_IGNORE);
    for (size_t i = run->diags_shown; i < run->diags.list.count; i++) {
        const Diag *diag = run->diags.list.items[i];
        bool error = diag->severity == SEVERITY_ERROR;
        if (!error && ignore_covers(&ignored, diag, NO_RANGE))
            continue;
        json_t *event = progress_event(
            scratch, "diagnostic",
            text_format(scratch, "%s: %s", error ? "Error" : "Warning", diag->summary));
        json_put_text(event, "@level", error ? "error" : "warn");
        json_put(event, "diagnostic", diagnostic_json(scratch, diag));
        progress_emit(&self->progress, event);
    }
    run_diags_reported(run);
}

static void show_plan(Applying *self, const Planned *planned)
{
    if (self->progress.json) {
        progress_emit_plan(&self->progress, planned->plan);
        progress_emit_summary(&self->progress, planned->plan, "plan");
    } else {
        run_print_plan(self->run, planned);
    }
}

static bool approved(Applying *self, const Plan *plan)
{
    Run *run = self->run;
    if (self->saved || flag_on(&run->args, FLAG_AUTO_APPROVE) || !plan_has_changes(plan))
        return true;
    if (!run_may_ask(run)) {
        diag_error(&run->diags, NO_RANGE, "not-approved", "The plan needs approval",
                   "With -json or -input=false nothing can be asked. Add -auto-approve, or apply a "
                   "plan saved with \"gkeform plan -out FILE\".");
        return false;
    }
    if (run_confirm(run, plan->options.destroy ? "Destroy all of this? There is no undo."
                                               : "Make these changes?"))
        return true;
    diag_error(&run->diags, NO_RANGE, "not-approved", "Cancelled",
               "Nothing was changed. To go ahead without a question, add -auto-approve.");
    return false;
}

/* Everything that can refuse the plan, all before the first write. */
static bool may_go_ahead(Applying *self, const Plan *plan)
{
    Run *run = self->run;
    Strings allowed = options_allowed(run);
    /* Nobody approves, or applies by mistake, a plan that could not be shown. */
    bool sound = !run->output_error && planning_check(self->online, plan, &allowed, SEVERITY_ERROR);
    if (!self->progress.json)
        run_say(run, "\n");
    show_diags(self);
    return sound && approved(self, plan);
}

static bool has_pending(const Plan *plan)
{
    VEC_EACH(step, &plan->steps)
        if ((*step)->pending)
            return true;
    return false;
}

static void forget_live(Online *online)
{
    world_forget_all(online->world);
    cloud_forget_clusters(&online->cloud);
}

/* Plans again with the values that have arrived. Its warnings were all given the first time. */
static const Plan *plan_again(Applying *self, const Plan *shown)
{
    Run *run = self->run;
    Diags found = {.arena = run->arena};
    forget_live(self->online);
    const Plan *plan = planning_make(self->online, &found, &self->options).plan;
    VEC_EACH(diag, &found.list)
        if ((*diag)->severity == SEVERITY_ERROR || (plan && plan->unreachable > shown->unreachable))
            diag_add(&run->diags, *diag);
    return plan && plan_within(&run->diags, plan, shown) ? plan : NULL;
}

/* Success means that the cloud is as the files say, so what could not be planned is a failure. */
static bool left_nothing(Applying *self, const Plan *plan)
{
    Diags *diags = &self->run->diags;
    Diag unplanned = {.severity = SEVERITY_WARNING, .rule = "not-planned"};
    if (plan->unreachable)
        diag_error(diags, NO_RANGE, "kubernetes-unreachable", "Kubernetes objects were not applied",
                   "All else is done, but %zu of them could not be reached. %s", plan->unreachable,
                   kubernetes_ways_in);
    if (plan->unplanned && !ignore_covers(&self->online->project->ignored, &unplanned, NO_RANGE))
        diag_error(diags, NO_RANGE, unplanned.rule, "Some objects were not applied",
                   "All else is done, but %zu of them could not be planned. Mend what the warnings "
                   "name, or accept this with -ignore=not-planned.",
                   plan->unplanned);
    return !diags_failed(diags);
}

/* Once the pool that -replace names is gone, a later plan must not replace its successor. */
static void drop_replaced(Applying *self, const Plan *plan)
{
    Strings left = {0};
    VEC_EACH(address, &self->options.replace) {
        bool gone = false;
        VEC_EACH(item, &plan->steps) {
            const Step *step = *item;
            gone |= step->verb == VERB_DELETE && text_equal(step->change->address, *address) &&
                    text_equal(step->id, step->change->id) &&
                    map_has(&self->executor.finished, step->key);
        }
        VEC_PUSH(self->run->arena, gone ? &self->replaced : &left, *address);
    }
    self->options.replace = left;
}

static bool carry_out(Applying *self, const Plan *shown)
{
    Diags *diags = &self->run->diags;
    const Plan *plan = shown;
    for (;;) {
        size_t before = self->executor.finished.entries.count;
        self->running = plan;
        bool succeeded = executor_run(&self->executor, diags, plan);
        drop_replaced(self, plan);
        if (!succeeded)
            return false;
        if (!has_pending(plan))
            return left_nothing(self, plan);
        if (plan != shown && self->executor.finished.entries.count == before) {
            diag_error(diags, NO_RANGE, "still-pending", "A value did not arrive",
                       "Part of the plan needs a value that the steps before it did not produce. "
                       "Run \"gkeform plan\" to see what is left.");
            return false;
        }
        plan = plan_again(self, shown);
        if (!plan)
            return false;
    }
}

static void read_outputs(void *context, Wanted *wanted)
{
    Outputs *outputs = context;
    outputs->items = evaluation_outputs_quietly(wanted->evaluation, &outputs->count);
}

/* The apply has succeeded, so an output that cannot be worked out is no error. */
static void show_outputs(Applying *self)
{
    SCRATCH_ARENA(scratch);
    Outputs outputs = {0};
    Diags discarded = {.arena = scratch};
    if (self->executor.finished.entries.count > 0)
        forget_live(self->online);
    if (!online_settle(self->online, &discarded, read_outputs, &outputs) || outputs.count == 0)
        return;
    Buf out = {.arena = scratch};
    if (self->progress.json) {
        outputs_json(&out, outputs, false);
        json_t *event =
            progress_event(scratch, "outputs", text_format(scratch, "Outputs: %zu", outputs.count));
        json_put(event, "outputs", json_parse(scratch, bytes_of(buf_text(&out)), NULL));
        progress_emit(&self->progress, event);
    } else {
        buf_add(&out, "\nOutputs:\n\n");
        outputs_text(&out, outputs, false);
        run_print(self->run, buf_text(&out));
    }
}

static void show_result(Applying *self, const Plan *plan)
{
    Run *run = self->run;
    if (self->progress.json) {
        progress_emit_summary(&self->progress, plan, plan->options.destroy ? "destroy" : "apply");
    } else {
        Buf out = {.arena = run->arena};
        if (self->executor.finished.entries.count > 0)
            run_say(run, "\n");
        style_paint(&out, &run->out, COLOR_GREEN, "%s", progress_summary(run->arena, plan));
        buf_add(&out, "\n");
        run_print(run, buf_text(&out));
    }
    if (!plan->options.destroy)
        show_outputs(self);
}

/* The errors come first, since reading the cloud again may take a while, or fail too. */
static void show_failure(Applying *self)
{
    Run *run = self->run;
    if (!self->progress.json)
        run_say(run, "\n");
    show_diags(self);
    Aftermath aftermath = aftermath_survey(run->arena, &self->executor, self->running);
    Diags discarded = {.arena = run->arena};
    /* The next run starts from the stored record, so one that could not be saved tells nothing. */
    if (aftermath.was_read && !self->online->record->changed)
        aftermath.next = planning_make(self->online, &discarded, &self->options).plan;
    aftermath.replaced = self->replaced;
    if (self->progress.json)
        progress_emit(&self->progress, aftermath_event(run->arena, &aftermath));
    else
        run_say(
            run, "%s",
            aftermath_text(run->arena, &aftermath, self->options.destroy ? "destroy" : "apply"));
}

static int apply_online(Run *run, Online *online, void *context)
{
    Applying *self = context;
    self->online = online;
    self->executor = (Executor){
        .engine = {&online->cloud, online->record, &self->observer},
        .parallelism = (size_t)flag_number(&run->args, FLAG_PARALLELISM, USUAL_PARALLELISM),
        .clusters_at_once = (size_t)flag_number(&run->args, FLAG_CLUSTERS_AT_ONCE,
                                                self->options.destroy ? INT32_MAX : 1)};
    if ((self->saved && !saved_plan_resume(online, self->saved)) ||
        !rejoin_operations(&self->executor.engine, &run->diags))
        return EXIT_ERROR;
    Planned planned = planning_make(online, &run->diags, &self->options);
    if (!planned.plan || (self->saved && !saved_plan_holds(online, self->saved, planned.plan)))
        return EXIT_ERROR;
    show_plan(self, &planned);
    if (!may_go_ahead(self, planned.plan))
        return EXIT_ERROR;
    if (!carry_out(self, planned.plan)) {
        show_failure(self);
        return EXIT_ERROR;
    }
    show_result(self, planned.plan);
    return EXIT_OK;
}

int applying_run(Run *run, bool destroy, const char *saved_path)
{
    Applying self = {.run = run, .options = {.destroy = destroy}};
    self.progress =
        (Progress){run->arena, run->err, run_format_is(run, "json"), write_progress, run};
    self.observer = (Observer){progress_notify, &self.progress};
    if (self.progress.json) {
        json_t *event = progress_event(run->arena, "version", "gkeform " GKEFORM_VERSION);
        json_put_text(event, "gkeform", GKEFORM_VERSION);
        progress_emit(&self.progress, event);
    }
    self.saved = saved_path ? saved_flags_restore(run, saved_path) : NULL;
    int code = EXIT_ERROR;
    if (!diags_failed(&run->diags) && options_plan(run, &self.options))
        code = run_online(run, (OnlineCommand){.writer = destroy ? "destroy" : "apply",
                                               .checks = !self.options.destroy,
                                               .body = apply_online,
                                               .context = &self});
    show_diags(&self);
    return code;
}
