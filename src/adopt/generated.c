#include "adopt/generated.h"

#include "adopt/instances.h"
#include "adopt/outputs.h"
#include "adopt/removed_blocks.h"
#include "adopt/rewire.h"
#include "base/path.h"
#include "lang/print.h"

#define HEADER "# Written by `gkeform adopt -write`, and removed by `gkeform release -write`.\n"
#define INNER_PREFIX "module." GENERATED_INNER "."

static const char *const file_names[] = {"call.gkeform", "instances.tf", "main.tf",
                                         "outputs.tf",   "variables.tf", NULL};

static const char *call_file(Arena *arena, const ChosenCall *chosen)
{
    const Call *call = chosen->call;
    Buf out = {.arena = arena};
    buf_printf(&out,
               "# To gkeform, a block with this module for its source is this call.\n"
               "stands_for {\n  source = %s\n",
               range_text(arena, call->source_syntax->expr->range));
    if (call->version)
        buf_printf(&out, "  version = %s\n", string_to_hcl(arena, call->version));
    buf_printf(&out, "  release = %s\n}\n",
               string_to_hcl(arena, call->installed ? call->installed : chosen->release->name));
    return buf_text(&out);
}

static const char *variables_file(Arena *arena, const Release *release)
{
    const PrintStyle style = {.multiline = true, .indent = 2};
    Buf out = {.arena = arena};
    for (size_t i = 0; i < release->input_count; i++) {
        const ReleaseInput *input = &release->inputs[i];
        buf_printf(&out, "%svariable \"%s\" {\n  type = ", i > 0 ? "\n" : "", input->name);
        print_type(&out, input->type, style);
        if (input->declared) {
            buf_add(&out, "\n  default = ");
            print_value(&out, input->declared, style);
        }
        buf_add(&out, "\n}\n");
    }
    return buf_text(&out);
}

/* `removed` blocks came with 1.7. The providers stay, since the state still names them. */
static void add_requirements(Buf *out, const Release *release)
{
    buf_add(out, "terraform {\n  required_version = \">= 1.7\"\n\n  required_providers {\n");
    for (size_t i = 0; i < release->provider_count; i++) {
        const ReleaseProvider *provider = &release->providers[i];
        if (text_equal(provider->name, "terraform"))
            continue;
        buf_printf(out, "    %s = {\n      source = \"hashicorp/%s\"\n", provider->name,
                   provider->name);
        if (!text_empty(provider->constraint))
            buf_printf(out, "      version = %s\n",
                       string_to_hcl(out->arena, provider->constraint));
        buf_add(out, "    }\n");
    }
    buf_add(out, "  }\n}\n");
}

static const char *main_file(const Handover *handover, const ChosenCalls *block, bool nests)
{
    const ChosenCall *first = block->items[0];
    Buf out = {.arena = handover->arena};
    add_requirements(&out, first->release);
    if (nests)
        buf_add(&out, "\nmodule \"" GENERATED_INNER "\" {\n  source = \"./" GENERATED_INNER "\"\n"
                      "  kept = local.kept\n}\n");
    buf_add(&out, removed_blocks_text(handover, block, "", nests ? INNER_PREFIX : NULL,
                                      first->call->adopted));
    return buf_text(&out);
}

static const char *inner_file(const Handover *handover, const ChosenCalls *block,
                              const Module *earlier)
{
    return text_format(handover->arena,
                       "variable \"kept\" {}\n\nlocals {\n  kept = var.kept\n}\n%s",
                       removed_blocks_text(handover, block, INNER_PREFIX, NULL, earlier));
}

/* What the file holds now; no data if there is none. */
static Bytes present_text(const Module *module, const char *name)
{
    for (size_t i = 0; module && i < module->file_count; i++) {
        const Source *source = module->files[i].source;
        if (text_equal(text_last_part(source->name, '/'), name))
            return (Bytes){source->text, source->length};
    }
    return (Bytes){0};
}

typedef struct Folder {
    Arena *arena;
    const char *path;
    const Module *module; /* that is there now, or NULL */
    FileChanges *changes;
} Folder;

/* NULL for `text` removes the file. */
static void put_file(const Folder *folder, const char *name, const char *text)
{
    Arena *arena = folder->arena;
    FileChange change = {path_join(arena, folder->path, name),
                         .before = present_text(folder->module, name)};
    if (text)
        change.after =
            rewire_aligned(arena, change.path, bytes_of(text_format(arena, HEADER "\n%s", text)));
    const char *before =
        change.before.data ? text_replace(arena, change.before.data, "\r\n", "\n") : NULL;
    if (!text_equal(before, change.after.data))
        VEC_PUSH(arena, folder->changes, change);
}

void generated_write(const Handover *handover, const ChosenCalls *block, const Module *inner,
                     FileChanges *changes)
{
    Arena *arena = handover->arena;
    const ChosenCall *first = block->items[0];
    Folder folder = {arena, rewire_folder(arena, first->call), first->call->adopted, changes};
    bool nests = variant_is(first->release->variant, VARIANT_SAFER);

    put_file(&folder, "call.gkeform", call_file(arena, first));
    put_file(&folder, "instances.tf", instances_file(handover, block));
    put_file(&folder, "main.tf", main_file(handover, block, nests));
    put_file(&folder, "outputs.tf", outputs_file(handover, block));
    put_file(&folder, "variables.tf", variables_file(arena, first->release));
    if (nests)
        put_file(&(Folder){arena, path_join(arena, folder.path, GENERATED_INNER), inner, changes},
                 "main.tf", inner_file(handover, block, inner));
}

void generated_remove(const Handover *handover, const ChosenCalls *block, const Module *inner,
                      FileChanges *changes)
{
    Arena *arena = handover->arena;
    const Call *call = block->items[0]->call;
    Folder folder = {arena, call->adopted->dir, call->adopted, changes};
    for (const char *const *name = file_names; *name; name++)
        put_file(&folder, *name, NULL);
    if (inner)
        put_file(&(Folder){arena, inner->dir, inner, changes}, "main.tf", NULL);

    Strings others = instances_of_other_workspaces(handover, block);
    if (others.count > 0)
        diag_warning(
            handover->diags, call->range, "release-shared", "The block has other instances",
            "It was also adopted for %s. If another workspace or root still uses that, run "
            "`gkeform release -write` there too before Terraform applies.",
            strings_prose(arena, &others, "and"));
}
