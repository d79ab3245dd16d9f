#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "adopt/filter.h"
#include "adopt/generated.h"
#include "adopt/hazards.h"
#include "adopt/imports.h"
#include "adopt/plain.h"
#include "adopt/rewire.h"
#include "adopt/suffixes.h"
#include "base/random.h"
#include "cli/command.h"
#include "cli/handover_run.h"

typedef struct ReleaseRun {
    HandoverRun transfer;
    OwnedList recorded; /* all that leaves the record */
    OwnedList imported; /* those of them that the files want */
    FileChanges edited, generated;
    bool needs_filter;
} ReleaseRun;

/* Terraform does not read .gkeform files, so what they declare, such as a bastion, stays ours. */
static bool terraform_sees(const ReleaseRun *releasing, const Change *change)
{
    const ChosenCall *chosen = handover_call_of(&releasing->transfer.handover, change->address);
    Range range = change->written ? change->written->range : NO_RANGE;
    range = chosen ? chosen->call->range : range;
    return range.source && !text_ends(range.source->name, ".gkeform") &&
           !text_contains(change->address, "bastion.");
}

static void list_objects(ReleaseRun *releasing)
{
    Online *online = releasing->transfer.online;
    Arena *arena = online->arena;
    VEC_EACH(item, &releasing->transfer.changes) {
        const Change *change = *item;
        if (!terraform_sees(releasing, change))
            continue;
        OwnedList entries =
            world_owned_at(arena, online->world, HOLDER_RECORD,
                           change->previous_address ? change->previous_address : change->address);
        VEC_EACH(entry, &entries)
            VEC_PUSH(arena, &releasing->recorded, *entry);

        const ChosenCall *chosen = handover_call_of(&releasing->transfer.handover, change->address);
        bool ours = change->owned || (chosen && chosen->call->adopted);
        if (change->wanted && change->wanted->inner) /* it is imported with its cluster */
            continue;
        if (ours && change->live && change->entry)
            VEC_PUSH(arena, &releasing->imported, change->entry);
        else if (change->owned && change->wanted && change->unreachable)
            VEC_PUSH(arena, &releasing->imported, change->owned);
    }
}

/* Whether `old` has every paragraph of `text`, whatever its line ends. */
static bool holds_all_of(Arena *arena, const char *old, const char *text)
{
    old = text_replace(arena, old, "\r\n", "\n");
    for (const char *end; (end = strstr(text, "\n\n")); text = end + 2)
        if (!text_contains(old, text_copy_n(arena, text, (size_t)(end - text))))
            return false;
    return text_contains(old, text);
}

/* A run that wrote the file, and then failed, has left nothing to add to it. */
static void add_file(Run *run, FileChanges *changes, const char *path, const char *text)
{
    Bytes old = {0};
    int error = file_read_regular(run->arena, path, MODULE_FILE_MAX_BYTES, &old);
    if (error == ENOENT)
        VEC_PUSH(run->arena, changes, (FileChange){path, .after = bytes_of(text)});
    else if (error || !holds_all_of(run->arena, old.data, text))
        diag_error(&run->diags, NO_RANGE, "release-pending", "An earlier release is not finished",
                   "%s exists. Let Terraform apply it, then delete it.", path);
}

static void prepare_files(ReleaseRun *releasing)
{
    Run *run = releasing->transfer.run;
    const Handover *handover = &releasing->transfer.handover;
    Rewiring rewiring = {0};
    VEC_EACH(block, &handover->blocks) {
        const Call *call = (*block)->items[0]->call;
        const char *obstacle = call->adopted ? rewire_obstacle(call) : NULL;
        if (obstacle) {
            diag_error(&run->diags, call->range, "cannot-edit", "The call cannot be edited",
                       "The source of %s cannot be restored, because %s.", call->address, obstacle);
        } else if (call->adopted) {
            rewire_to_upstream(run->arena, &rewiring, call);
            generated_remove(handover, *block, handover_run_inner_module(run->arena, call),
                             &releasing->generated);
        }
    }
    rewire_finish(run->arena, &rewiring, &releasing->edited);
    handover_run_check_sharing(&releasing->transfer, &releasing->edited);

    const char *imports = imports_file(run->arena, &releasing->imported);
    if (imports)
        add_file(run, &releasing->edited, IMPORTS_FILE, imports);
    const json_t *suffixes = suffixes_needed(handover);
    releasing->needs_filter = json_array_size(suffixes) > 0;
    if (releasing->needs_filter)
        add_file(run, &releasing->generated, SUFFIXES_FILE,
                 text_format(run->arena, "%s\n", json_print(run->arena, suffixes, JSON_INDENT(2))));
}

static void say_what_is_next(Run *run, const ReleaseRun *releasing)
{
    size_t count = releasing->recorded.count;
    Buf out = {.arena = run->arena};
    if (!flag_on(&run->args, FLAG_WRITE)) {
        buf_printf(&out,
                   "Nothing has changed. Run `gkeform release -write` to make these edits, and "
                   "take %zu object%s out of the record.\n",
                   count, text_plural(count));
        run_print(run, buf_text(&out));
        return;
    }
    buf_printf(&out,
               "Took %zu object%s out of the record. Nothing in the cloud has changed. Now run:\n\n"
               "  terraform init\n",
               count, text_plural(count));
    if (releasing->needs_filter)
        buf_add(&out,
                "  terraform state pull | gkeform release -filter | terraform state push -\n");
    buf_add(&out, "  terraform apply\n\n");
    if (releasing->needs_filter)
        buf_add(&out,
                "The filter tells Terraform the random suffixes that gkeform chose; without it, "
                "Terraform replaces what bears them.\n");
    buf_printf(&out, "Its plan should import, and replace nothing. Afterwards delete %s%s.\n",
               IMPORTS_FILE, releasing->needs_filter ? " and " SUFFIXES_FILE : "");
    run_print(run, buf_text(&out));
}

static int release_online(Run *run, Online *online, void *context)
{
    (void)context;
    ReleaseRun releasing = {0};
    if (!handover_run_start(run, online, &releasing.transfer) ||
        !handover_run_has_state(&releasing.transfer, SEVERITY_ERROR))
        return EXIT_ERROR;
    list_objects(&releasing);
    plain_check_release(&releasing.transfer.handover, &releasing.transfer.changes,
                        flag_on(&run->args, FLAG_FORCE));
    if (releasing.recorded.count + releasing.imported.count == 0) {
        diag_error(&run->diags, NO_RANGE, "nothing-to-hand-over", "Nothing to release",
                   "The record lists none of these objects, so they are not gkeform's.");
        return EXIT_ERROR;
    }
    hazards_report(&releasing.transfer.handover, &releasing.transfer.wanted->resources,
                   flag_on(&run->args, FLAG_FORCE) ? STAGE_FORCED_RELEASE : STAGE_RELEASE);
    prepare_files(&releasing);
    if (diags_failed(&run->diags))
        return EXIT_ERROR;

    /* The files come first: with the record emptied alone, nobody would manage the cluster. */
    if (flag_on(&run->args, FLAG_WRITE)) {
        if (!handover_run_write(run, &releasing.edited, &releasing.generated))
            return EXIT_ERROR;
        VEC_EACH(owned, &releasing.recorded)
            record_disown(online->record, (*owned)->id);
        if (!record_save(online->record, &run->diags))
            return EXIT_ERROR;
    }
    run_show_diags(run);
    handover_run_show(run, &releasing.edited, &releasing.generated);
    say_what_is_next(run, &releasing);
    return EXIT_OK;
}

static int filter(Run *run)
{
    Bytes suffixes;
    Bytes state;
    const char *name = SUFFIXES_FILE ", which `gkeform release -write` makes when it is needed,";
    int error = file_read_regular(run->arena, SUFFIXES_FILE, MODULE_FILE_MAX_BYTES, &suffixes);
    if (!error) {
        name = "The standard input";
        error = file_read_open(run->arena, STDIN_FILENO, STATE_MAX_BYTES, &state);
    }
    if (error) {
        diag_error(&run->diags, NO_RANGE, "unreadable-file", "Cannot filter the state",
                   "%s cannot be read: %s.", name, file_error_text(error));
        return EXIT_ERROR;
    }
    const char *text =
        filter_state(run->arena, &run->diags, state, json_parse(run->arena, suffixes, NULL),
                     random_uuid(run->arena));
    if (text)
        run_print(run, text);
    return text ? EXIT_OK : EXIT_ERROR;
}

static int release(Run *run)
{
    if (flag_on(&run->args, FLAG_FILTER))
        return filter(run);
    if (!handover_run_check_flags(run))
        return EXIT_ERROR;
    const char *writer = flag_on(&run->args, FLAG_WRITE) ? "release" : NULL;
    return run_online(run, (OnlineCommand){.writer = writer, .body = release_online});
}

const Command release_command = {
    .name = "release",
    .summary = "Hand clusters back to Terraform",
    .description =
        "Shows how the calls go back to Terraform; -write does it. It restores their source and "
        "version, writes import blocks in the root module, and takes the objects out of the "
        "record. "
        "It changes nothing in the cloud, and never writes Terraform's state.\n\n"
        "It refuses while the plan is not empty, and where Terraform would then replace a pool, "
        "unless -force is given. Where gkeform has chosen a random suffix, it asks you to run:\n\n"
        "  terraform state pull | gkeform release -filter | terraform state push -",
    .flags = FLAGS(HANDOVER_FLAGS, FLAG_FILTER),
    .run = release,
};
