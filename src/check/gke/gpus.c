/*
 * gpus.c: which machines take which GPUs, how many, and how they can be shared.
 */
#include <inttypes.h>
#include <stdlib.h>

#include "base/suggest.h"
#include "check/finding.h"
#include "check/gke/series.h"
#include "check/remedy.h"

#define GPU "config.accelerators.0."

typedef struct Gpu {
    const char *type;
    const char *machines; /* how the machine type starts */
    const char *example;
} Gpu;

/* Those of N1 are attached at will; every other comes built into its machine types. */
static const Gpu gpus[] = {
    {"nvidia-a100-80gb", "a2-ultragpu-", "a2-ultragpu-1g"},
    {"nvidia-b200", "a4-", "a4-highgpu-8g"},
    {"nvidia-gb200", "a4x-", "a4x-highgpu-4g"},
    {"nvidia-h100-80gb", "a3-highgpu-", "a3-highgpu-8g"},
    {"nvidia-h100-80gb", "a3-edgegpu-"},
    {"nvidia-h100-mega-80gb", "a3-megagpu-", "a3-megagpu-8g"},
    {"nvidia-h200-141gb", "a3-ultragpu-", "a3-ultragpu-8g"},
    {"nvidia-l4", "g2-", "g2-standard-4"},
    {"nvidia-rtx-pro-6000", "g4-", "g4-standard-48"},
    {"nvidia-tesla-a100", "a2-highgpu-", "a2-highgpu-1g"},
    {"nvidia-tesla-a100", "a2-megagpu-"},
    {"nvidia-tesla-p100", "n1-", "n1-standard-4"},
    {"nvidia-tesla-p4", "n1-", "n1-standard-4"},
    {"nvidia-tesla-t4", "n1-", "n1-standard-4"},
    {"nvidia-tesla-v100", "n1-", "n1-standard-4"},
};

/* How many GPUs the type has built in, or 0 if that is not known. */
static int64_t built_in_gpus(const char *type)
{
    int64_t size = strtol(text_last_part(type, '-'), NULL, 10);
    if (type[0] == 'a')
        return text_ends(type, "g") ? size : 0;
    if (text_starts(type, "g2-standard-"))
        return size % 24 == 0 ? size / 12 : 1;
    return text_starts(type, "g4-standard-") ? size / 48 : 0;
}

static void check_gpu_count(Checker *checker, const Fact *machine, const char *type)
{
    const Fact *count = fact_field(checker, machine->resource, GPU "acceleratorCount");
    int64_t built_in = built_in_gpus(type);
    if (count->number <= 0)
        return;
    if (built_in > 0 && count->number != built_in)
        remedy_attach(checker,
                      finding(checker, RULE_GPU, FACTS(count, machine),
                              "%s, but %s comes with %" PRId64
                              ". Change the count or the machine type.",
                              fact_clause(checker, count), fact_value(checker, machine), built_in),
                      remedy_set(checker, machine->resource, count->path,
                                 text_format(checker->arena, "%" PRId64, built_in)));
    else if (text_starts(type, "n1-") && (count->number > 8 || count->number & (count->number - 1)))
        finding_graded(checker, RULE_GPU, SEVERITY_WARNING, FACTS(count, machine),
                       "%s, but GPUs attach to N1 machines 1, 2, 4 or 8 at a time.",
                       fact_clause(checker, count));
}

static void check_gpu(Checker *checker, const Fact *machine, const char *type)
{
    const Fact *gpu = fact_field(checker, machine->resource, GPU "acceleratorType");
    const char *model = gpu->text ? text_lower(checker->arena, text_last_part(gpu->text, '-')) : "";
    const char *meant = NULL; /* of the same model: "nvidia-t4" is nearer in letters to the L4 */
    const Gpu *known = NULL;
    Strings types = {0};
    for (const Gpu *row = gpus; gpu->text && row < gpus + COUNT_OF(gpus); row++) {
        VEC_PUSH(checker->arena, &types, row->type);
        if (!meant && text_equal(text_last_part(row->type, '-'), model))
            meant = row->type;
        if (!text_in(text_after(gpu->text, row->type), WORDS("", "-vws")))
            continue;
        if (text_starts(type, row->machines)) {
            check_gpu_count(checker, machine, type);
            return;
        }
        known = known ? known : row;
    }
    if (known && series_of(type))
        finding_graded(checker, RULE_GPU,
                       text_equal(known->machines, "n1-") ? SEVERITY_WARNING : SEVERITY_ERROR,
                       FACTS(machine, gpu),
                       "%s, which takes no %s. Use a machine type such as \"%s\".",
                       fact_clause(checker, machine), known->type, known->example);
    else if (gpu->text && !known && !text_equal(gpu->text, "nvidia-tesla-k80"))
        finding_graded(checker, RULE_GPU, SEVERITY_WARNING, FACTS(gpu),
                       "%s, which is no GPU type that gkeform knows.%s", fact_clause(checker, gpu),
                       meant ? text_format(checker->arena, " Did you mean \"%s\"?", meant)
                             : suggest_sentence(checker->arena, gpu->text, &types));
}

static void check_partition(Checker *checker, const Resource *pool)
{
    const Fact *size = fact_field(checker, pool, GPU "gpuPartitionSize");
    const Fact *gpu = fact_field(checker, pool, GPU "acceleratorType");
    if (size->text && text_in(gpu->text, WORDS("nvidia-l4", "nvidia-tesla-p100", "nvidia-tesla-p4",
                                               "nvidia-tesla-t4", "nvidia-tesla-v100")))
        finding_graded(checker, RULE_GPU, SEVERITY_WARNING, FACTS(size, gpu),
                       "%s, which cannot be partitioned as the A100 and H100 can. Share it with "
                       "%s instead.",
                       fact_clause(checker, gpu),
                       remedy_name(checker, pool, GPU "gpuSharingConfig.gpuSharingStrategy"));
}

void check_gpus(Checker *checker)
{
    VEC_EACH(pool, &checker->pools) {
        const Fact *machine = fact_field(checker, *pool, "config.machineType");
        if (machine->text)
            check_gpu(checker, machine, series_full_type(checker->arena, machine->text));
        check_partition(checker, *pool);
    }
}
