#include "cli/command.h"
#include "cli/online.h"

static int unlock_online(Run *run, Online *online, void *context)
{
    const char *name = text_printable(run->arena, online->record->store->name, false);
    const char *question = text_format(
        run->arena, "Remove the lock of %s? If its run is alive, two could write at once.", name);
    if (online->record->store->remote && !flag_on(&run->args, FLAG_FORCE) &&
        !(run_may_ask(run) && run_confirm(run, question))) {
        diag_error(&run->diags, NO_RANGE, "not-approved", "Cancelled",
                   "The lock stays. To go ahead without a question, add -force.");
        return EXIT_ERROR;
    }
    if (!record_break_lock(online->record, &run->diags, context))
        return EXIT_ERROR;
    run_print(run, text_format(run->arena, "%s is unlocked.\n", name));
    return EXIT_OK;
}

static int force_unlock(Run *run)
{
    if (run->args.words.count == 0)
        return run_usage_error(run, "Give the lock's ID, as the message about the lock shows it.");
    return run_online(run, (OnlineCommand){.lock_only = true,
                                           .body = unlock_online,
                                           .context = (void *)run->args.words.items[0]});
}

const Command force_unlock_command = {
    .name = "force-unlock",
    .operands = "LOCK_ID",
    .most_operands = 1,
    .summary = "Remove the lock that a dead run left on the record",
    .description = "Removes the lock of a record in a bucket, if it has this ID. A local record "
                   "never needs this: its lock ends with the process. Terraform's own lock is not "
                   "touched.",
    .flags = FLAGS(CONFIG_FLAGS, FLAG_RECORD, FLAG_LOG, FLAG_FORCE),
    .run = force_unlock,
};
