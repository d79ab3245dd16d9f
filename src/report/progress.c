#include "report/progress.h"

#include <string.h>

#include "base/clock.h"
#include "resource/compare.h"

enum { REDRAW = 100, REMINDER = 30000, MOST_DRAWN = 10, USUAL_WIDTH = 80 };

static const struct {
    const char *type; /* of the event */
    const char *words;
    const char *mark;
    Color color;
} endings[] = {
    [EVENT_START] = {"apply_start"},
    [EVENT_PROGRESS] = {"apply_progress"},
    [EVENT_COMPLETE] = {"apply_complete", "done in", "✓", COLOR_GREEN},
    [EVENT_ERRORED] = {"apply_errored", "failed after", "✗", COLOR_RED},
    [EVENT_LEFT] = {"apply_interrupted", "left running after", "-", COLOR_YELLOW},
};

static const char *const verb_names[] = {[VERB_NONE] = "noop",
                                         [VERB_CREATE] = "create",
                                         [VERB_UPDATE] = "update",
                                         [VERB_DELETE] = "delete",
                                         [VERB_WAIT] = "wait"};

const char *progress_action_name(Action action)
{
    static const char *const names[] = {
        [ACTION_NONE] = "move",       [ACTION_CREATE] = "create", [ACTION_UPDATE] = "update",
        [ACTION_REPLACE] = "replace", [ACTION_DELETE] = "delete", [ACTION_FORGET] = "remove"};
    return names[action];
}

/* What follows the address: "Creating... [1m5s, 2 of 6 nodes]". */
static const char *status_of(Arena *arena, EventKind kind, const Activity *activity)
{
    const char *label = text_printable(arena, activity->label, false);
    int64_t elapsed = clock_ticks() - activity->started;
    if (kind != EVENT_PROGRESS && activity->also)
        label = text_format(arena, "%s (with %s)", label, activity->also);
    if (kind == EVENT_START)
        return text_format(arena, "%s...", label);
    if (kind != EVENT_PROGRESS)
        return text_format(arena, "%s: %s %s", label, endings[kind].words,
                           duration_text(arena, elapsed));
    return text_format(arena, "%s... [%s%s%s]", label,
                       elapsed < 1000 ? "0s" : duration_text(arena, elapsed),
                       activity->detail[0] ? ", " : "", activity->detail);
}

json_t *progress_event(Arena *arena, const char *type, const char *message)
{
    return json_build(arena, "{s:s, s:O, s:s, s:s, s:s}", "@level", "info", "@message",
                      json_new_text(arena, message), "@module", "gkeform.ui", "@timestamp",
                      clock_format(arena, clock_now()), "type", type);
}

void progress_emit(const Progress *progress, const json_t *event)
{
    SCRATCH_ARENA(scratch);
    progress->write(progress->context,
                    text_format(scratch, "%s\n", json_print(scratch, event, JSON_COMPACT)));
}

static void tell_line(const Progress *progress, EventKind kind, const Activity *activity)
{
    SCRATCH_ARENA(scratch);
    const char *line =
        text_format(scratch, "%s: %s", text_printable(scratch, activity->address, false),
                    status_of(scratch, kind, activity));
    if (!progress->json) {
        progress->write(progress->context, text_format(scratch, "%s\n", line));
        return;
    }
    json_t *event = progress_event(scratch, endings[kind].type, line);
    json_put_text(event, "hook.resource.addr", activity->address);
    json_put_text(event, "hook.action", verb_names[activity->verb]);
    json_put_text(event, "hook.step", activity->label);
    json_put_text(event, "hook.detail", activity->detail[0] ? activity->detail : NULL);
    if (kind != EVENT_START)
        json_put_int(event, "hook.elapsed_seconds", (clock_ticks() - activity->started) / 1000);
    progress_emit(progress, event);
}

/* The end of `text` that fits in `room` columns. */
static const char *fit_end(Arena *arena, const char *text, size_t room)
{
    if (style_columns(text, strlen(text)) <= room)
        return text;
    while (*text &&
           (((unsigned char)*text & 0xC0) == 0x80 || style_columns(text, strlen(text)) + 1 > room))
        text++;
    return text_format(arena, "…%s", text);
}

/* The same for its start. */
static const char *fit_start(Arena *arena, const char *text, size_t room)
{
    size_t length = strlen(text);
    if (style_columns(text, length) <= room)
        return text;
    while (length > 0 &&
           (((unsigned char)text[length] & 0xC0) == 0x80 || style_columns(text, length) + 1 > room))
        length--;
    return text_format(arena, "%.*s…", (int)length, text);
}

/* A line that wrapped could not be taken back, so each is cut to the terminal's width. */
static void draw_running(Buf *out, const Progress *progress, const Activity *activity)
{
    static const char *const spinner[] = {"⠋", "⠙", "⠹", "⠸", "⠼", "⠴", "⠦", "⠧", "⠇", "⠏"};
    Arena *arena = out->arena;
    size_t width = progress->style.width ? progress->style.width : USUAL_WIDTH;
    size_t room = width > 8 ? width - 5 : 3;
    const char *status =
        fit_start(arena, status_of(arena, EVENT_PROGRESS, activity), room - room / 3);
    const char *address = fit_end(arena, text_printable(arena, activity->address, false),
                                  room - style_columns(status, strlen(status)));
    style_paint(out, &progress->style, COLOR_CYAN, "%s",
                spinner[(size_t)(clock_ticks() / REDRAW) % COUNT_OF(spinner)]);
    buf_printf(out, " %s: %s\n", address, status);
}

/* Replaces the running lines, first leaving a lasting one for an activity that has ended. */
static void redraw(Progress *progress, EventKind kind, const Activity *ended)
{
    SCRATCH_ARENA(scratch);
    Buf out = {.arena = scratch};
    if (progress->drawn)
        buf_printf(&out, "\r\033[%zuA\033[J", progress->drawn);
    if (ended) {
        style_paint(&out, &progress->style, endings[kind].color, "%s", endings[kind].mark);
        buf_printf(&out, " %s: %s\n", text_printable(scratch, ended->address, false),
                   status_of(scratch, kind, ended));
    }
    size_t count = progress->running.count;
    progress->drawn = count < MOST_DRAWN ? count : MOST_DRAWN;
    for (size_t i = 0; i < progress->drawn; i++)
        draw_running(&out, progress, progress->running.items[i]);
    if (count > progress->drawn) {
        buf_printf(&out, "  and %zu more\n", count - progress->drawn);
        progress->drawn++;
    }
    progress->drawn_at = clock_ticks();
    progress->write(progress->context, buf_text(&out));
}

static void stop_tracking(Progress *progress, const Activity *activity)
{
    size_t kept = 0;
    VEC_EACH(each, &progress->running)
        if (*each != activity)
            progress->running.items[kept++] = *each;
    progress->running.count = kept;
}

void progress_notify(void *context, EventKind kind, const Activity *activity)
{
    Progress *progress = context;
    bool ends = kind == EVENT_COMPLETE || kind == EVENT_ERRORED || kind == EVENT_LEFT;
    int64_t now = clock_ticks();
    if (kind == EVENT_START && progress->running.count == 0)
        progress->drawn_at = now;
    if (kind == EVENT_START)
        VEC_PUSH(progress->arena, &progress->running, activity);
    if (ends)
        stop_tracking(progress, activity);

    if (progress->style.terminal && !progress->json) {
        if (ends || now - progress->drawn_at >= REDRAW)
            redraw(progress, kind, ends ? activity : NULL);
    } else if (kind != EVENT_TICK) {
        if (kind != EVENT_PROGRESS || activity->detail[0])
            tell_line(progress, kind, activity);
    } else if (now - progress->drawn_at >= REMINDER) {
        progress->drawn_at = now;
        VEC_EACH(each, &progress->running)
            tell_line(progress, EVENT_PROGRESS, *each);
    }
}

void progress_emit_plan(const Progress *progress, const Plan *plan)
{
    VEC_EACH(each, &plan->changes) {
        const Change *change = *each;
        if (change->action == ACTION_NONE && !change->previous_address)
            continue;
        SCRATCH_ARENA(scratch);
        const char *action = progress_action_name(change->action);
        json_t *event =
            progress_event(scratch, "planned_change",
                           text_format(scratch, "%s: Plan to %s", change->address, action));
        json_put_text(event, "change.resource.addr", change->address);
        json_put_text(event, "change.resource.resource_type", change->kind->type);
        json_put_text(event, "change.previous_resource.addr", change->previous_address);
        json_put_text(event, "change.action", action);
        json_put_text(event, "change.impact", impact_name(change->impact));
        json_put_bool(event, "change.security", change_widens(change));
        progress_emit(progress, event);
    }
}

const char *progress_summary(Arena *arena, const Plan *plan)
{
    if (plan->options.destroy)
        return text_format(arena, "Destroy complete! Resources: %zu destroyed.", plan->to_destroy);
    return text_format(arena, "Apply complete! Resources: %zu added, %zu changed, %zu destroyed.",
                       plan->to_add, plan->to_change, plan->to_destroy);
}

void progress_emit_summary(const Progress *progress, const Plan *plan, const char *operation)
{
    SCRATCH_ARENA(scratch);
    const char *message =
        text_equal(operation, "plan")
            ? text_format(scratch, "Plan: %zu to add, %zu to change, %zu to destroy.", plan->to_add,
                          plan->to_change, plan->to_destroy)
            : progress_summary(scratch, plan);
    json_t *event = progress_event(scratch, "change_summary", message);
    json_put_int(event, "changes.add", (int64_t)plan->to_add);
    json_put_int(event, "changes.change", (int64_t)plan->to_change);
    json_put_int(event, "changes.remove", (int64_t)plan->to_destroy);
    json_put_text(event, "changes.operation", operation);
    progress_emit(progress, event);
}
