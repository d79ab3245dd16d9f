#include "adopt/generated.h"
#include "adopt/hazards.h"
#include "adopt/plain.h"
#include "adopt/rewire.h"
#include "base/file_write.h"
#include "cli/command.h"
#include "cli/handover_run.h"
#include "config/address.h"

static bool has_terraform_traces(const Project *project)
{
    return project->state || config_backend(project->config)->range.source ||
           file_exists(".terraform");
}

/* Whether anything suggests that Terraform is run here, and so must be told. */
static bool terraform_reads(const HandoverRun *transfer)
{
    const Project *project = transfer->online->project;
    size_t foreign;
    config_foreign_blocks(project->config, &foreign);
    bool adopted = false;
    VEC_EACH(block, &transfer->handover.blocks)
        adopted |= (*block)->items[0]->call->adopted != NULL;
    return adopted || foreign > 0 || has_terraform_traces(project);
}

/* Terraform would destroy an object that it knows by an address that the edit does not cover. */
static void check_addresses(HandoverRun *transfer)
{
    Online *online = transfer->online;
    VEC_EACH(item, &transfer->changes) {
        const Change *change = *item;
        const Owned *held =
            change->id ? world_owned(online->world, HOLDER_TERRAFORM, change->id) : NULL;
        const char *address =
            held ? evaluation_moved_to(transfer->wanted->evaluation, held->address) : NULL;
        if (held && (change->kind->flags & KIND_GUARDED) &&
            !handover_call_of(&transfer->handover, address) &&
            !evaluation_forgets(transfer->wanted->evaluation, address))
            diag_error(online->diags, change->written ? change->written->range : NO_RANGE,
                       "held-elsewhere", "Terraform holds this under another address",
                       "Its state has the %s of %s at %s, where it would go on managing or destroy "
                       "it. Add a `moved` or `removed` block first.",
                       change->kind->noun, change->address, address);
    }
}

/* Terraform forgets all of a call, also a Kubernetes object that gkeform could not reach. */
static void check_unreached(HandoverRun *transfer)
{
    Run *run = transfer->run;
    Map reached = {0};
    VEC_EACH(change, &transfer->changes)
        if ((*change)->live)
            map_put(run->arena, &reached, (*change)->address, *change);
    MAP_EACH(entry, &transfer->handover.by_address) {
        const ChosenCall *chosen = entry->value;
        VEC_EACH(held, &chosen->in_state) {
            const char *address = address_join(run->arena, chosen->call->address, held->address);
            if (text_starts(held->object->type, "kubernetes_") && !map_has(&reached, address))
                diag_warning(
                    &run->diags, chosen->call->range, "not-taken-over",
                    "An object is not taken over",
                    "Terraform will forget %s, which gkeform could not read in its cluster. "
                    "Run `gkeform adopt` again from where it can.",
                    address);
        }
    }
}

/* Terraform refuses an import into a module that no longer declares the resource. */
static void check_imports(HandoverRun *transfer)
{
    Run *run = transfer->run;
    const Module *root = config_root(transfer->online->project->config);
    Strings files = {0};
    for (size_t i = 0; i < root->other_count; i++) {
        const Block *block = root->others[i];
        const Attribute *to =
            text_equal(block->type, "import") ? body_attribute(block->body, "to") : NULL;
        const char *address = to ? address_from_expr(run->arena, to->expr) : NULL;
        if (address && handover_call_of(&transfer->handover, address))
            strings_add_once(run->arena, &files, block->range.source->name);
    }
    if (files.count > 0)
        diag_warning(&run->diags, NO_RANGE, "stale-import", "Import blocks lead into the call",
                     "Terraform will refuse them once it is adopted. Remove them from %s.",
                     strings_prose(run->arena, &files, "and"));
}

static void prepare_files(HandoverRun *transfer, bool write, FileChanges *edited,
                          FileChanges *generated)
{
    Run *run = transfer->run;
    Rewiring rewiring = {0};
    VEC_EACH(block, &transfer->handover.blocks) {
        const Call *call = (*block)->items[0]->call;
        const char *obstacle = rewire_obstacle(call);
        if ((*block)->items[0]->rendered->bound->incomplete)
            obstacle = "it sets inputs of a newer release than gkeform knows";
        if (obstacle) {
            (write ? diag_error : diag_warning)(
                &run->diags, call->range, "cannot-edit", "The call cannot be edited",
                "Terraform would go on managing %s, because %s.", call->address, obstacle);
            continue;
        }
        if (!call->adopted)
            rewire_to_generated(run->arena, &rewiring, call);
        generated_write(&transfer->handover, *block, handover_run_inner_module(run->arena, call),
                        generated);
    }
    rewire_finish(run->arena, &rewiring, edited);
    handover_run_check_sharing(transfer, edited);
    check_unreached(transfer);
    check_imports(transfer);
}

/* Returns how many objects are new to the record. */
static size_t take_over(HandoverRun *transfer)
{
    Online *online = transfer->online;
    size_t taken = 0;
    VEC_EACH(item, &transfer->changes) {
        const Change *change = *item;
        if (change->live && change->entry && !change->owned) {
            record_own(online->record, change->entry);
            taken++;
        }
        /* Under -force: what Terraform had yet to delete, which nobody else would then know of. */
        VEC_EACH(doomed, &change->doomed) {
            if (!world_owned(online->world, HOLDER_RECORD, (*doomed)->id)) {
                record_own(online->record, *doomed);
                taken++;
            }
        }
    }
    return taken;
}

static const char *next_step(const HandoverRun *transfer, bool write, bool has_edit)
{
    bool held = false;
    VEC_EACH(change, &transfer->changes)
        held |=
            (*change)->id && world_owned(transfer->online->world, HOLDER_TERRAFORM, (*change)->id);
    if (has_edit && !write)
        return "Terraform does not know of this yet. Run `gkeform adopt -write` to change the "
               "files "
               "as shown.\n";
    if (has_edit || held)
        return "Now run `terraform init` and `terraform apply`: Terraform lets go of the objects, "
               "and "
               "destroys nothing.\n";
    return "";
}

static int adopt_online(Run *run, Online *online, void *context)
{
    (void)context;
    bool write = flag_on(&run->args, FLAG_WRITE);
    HandoverRun transfer;
    if (!handover_run_start(run, online, &transfer))
        return EXIT_ERROR;

    FileChanges edited = {0};
    FileChanges generated = {0};
    plain_check_adopt(&transfer.handover, online->world, &transfer.changes,
                      has_terraform_traces(online->project));
    if (!diags_failed(&run->diags))
        check_addresses(&transfer);
    if (write || terraform_reads(&transfer)) {
        hazards_report(&transfer.handover, &transfer.wanted->resources, STAGE_ADOPT);
        bool needs_state = write || online->project->manage.count;
        if (handover_run_has_state(&transfer, needs_state ? SEVERITY_ERROR : SEVERITY_WARNING))
            prepare_files(&transfer, write, &edited, &generated);
    }
    if (diags_failed(&run->diags) || (write && !(file_changes_check(&run->diags, &generated) &&
                                                 file_changes_check(&run->diags, &edited))))
        return EXIT_ERROR;

    /* The record comes first: with the files alone, nobody would manage the cluster. */
    size_t taken = take_over(&transfer);
    if (!record_save(online->record, &run->diags) ||
        (write && !handover_run_write(run, &edited, &generated)))
        return EXIT_ERROR;
    run_show_diags(run);
    handover_run_show(run, &edited, &generated);
    run_print(run, text_format(
                       run->arena,
                       "Recorded %zu object%s as gkeform's. Nothing in the cloud has changed.\n%s",
                       taken, text_plural(taken),
                       next_step(&transfer, write, edited.count + generated.count > 0)));
    return EXIT_OK;
}

static int adopt(Run *run)
{
    if (!handover_run_check_flags(run))
        return EXIT_ERROR;
    return run_online(run, (OnlineCommand){.writer = "adopt", .body = adopt_online});
}

const Command adopt_command = {
    .name = "adopt",
    .summary = "Take running clusters over from Terraform, or rebuild a lost record",
    .description =
        "Records the live objects of each call as gkeform's, and changes nothing in the cloud. It "
        "refuses while the plan is not empty, unless -force is given.\n\n"
        "Where Terraform reads the directory too, it shows a small edit, which -write makes: the "
        "call's source becomes a generated module with the same variables and outputs, through "
        "which "
        "Terraform forgets the cluster. Run it again to bring that module up to date.\n\n"
        "Plain clusters and pools are taken over only if -manage names them.\n\n"
        "`gkeform release` is the way back.",
    .flags = FLAGS(HANDOVER_FLAGS, FLAG_MANAGE),
    .run = adopt,
};
