/*
 * machines.c: what each machine series takes: disks, local SSDs, GPUs and confidential computing.
 *
 * A series that is not in the table is newer than it, and passes.
 */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/suggest.h"
#include "check/finding.h"
#include "check/shape.h"

#define GPU "config.accelerators.0."

static const char *const persistent[] = {"pd-balanced", "pd-ssd", "pd-standard", "pd-extreme",
                                         NULL};
static const char *const persistent_or_hyper[] = {
    "pd-balanced", "pd-ssd", "pd-standard", "pd-extreme", "hyperdisk-balanced", NULL};
static const char *const solid[] = {"pd-balanced", "pd-ssd", NULL};
static const char *const solid_or_hyper[] = {"pd-balanced", "pd-ssd", "pd-extreme",
                                             "hyperdisk-balanced", NULL};
static const char *const hyper[] = {"hyperdisk-balanced", NULL};

typedef enum LocalSsd {
    SSD_NONE,
    SSD_IN_LSSD_TYPES,
    SSD_POWERS_OF_TWO, /* or 24 */
    SSD_UP_TO_EIGHT,   /* or 16, or 24 */
    SSD_UNCHECKED,
} LocalSsd;

typedef struct Series {
    const char *name;
    const char *const *boot_disks; /* the one to suggest comes first */
    LocalSsd local_ssd;
    bool confidential;
    bool disks_confirmed; /* by GKE's own refusal */
} Series;

static const Series all_series[] = {
    {"a2", persistent, SSD_UNCHECKED},
    {"a3", solid_or_hyper, SSD_UNCHECKED, .confidential = true},
    {"a4", hyper, SSD_UNCHECKED},
    {"a4x", hyper, SSD_UNCHECKED},
    {"c2", persistent, SSD_UP_TO_EIGHT},
    {"c2d", persistent, SSD_UP_TO_EIGHT, .confidential = true},
    {"c3", solid_or_hyper, SSD_IN_LSSD_TYPES, .confidential = true},
    {"c3d", solid_or_hyper, SSD_IN_LSSD_TYPES, .confidential = true},
    {"c4", hyper, SSD_IN_LSSD_TYPES, .confidential = true, .disks_confirmed = true},
    {"c4a", hyper, SSD_IN_LSSD_TYPES, .disks_confirmed = true},
    {"c4d", hyper, SSD_IN_LSSD_TYPES, .confidential = true},
    {"e2", persistent, SSD_NONE},
    {"g2", solid, SSD_UNCHECKED},
    {"g4", hyper, SSD_UNCHECKED, .confidential = true},
    {"h3", solid_or_hyper, SSD_NONE},
    {"m1", solid_or_hyper, SSD_UNCHECKED},
    {"m3", solid_or_hyper, SSD_UNCHECKED},
    {"m4", hyper, SSD_NONE},
    {"n1", persistent, SSD_UP_TO_EIGHT},
    {"n2", persistent, SSD_POWERS_OF_TWO},
    {"n2d", persistent_or_hyper, SSD_POWERS_OF_TWO, .confidential = true},
    {"n4", hyper, SSD_NONE, .disks_confirmed = true},
    {"n4a", hyper, SSD_NONE},
    {"n4d", hyper, SSD_NONE},
    {"t2a", persistent, SSD_NONE},
    {"t2d", persistent, SSD_NONE},
    {"z3", solid_or_hyper, SSD_UNCHECKED},
};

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

/* A custom type with no series in its name is an N1. */
static const char *full_type(Arena *arena, const char *type)
{
    return text_starts(type, "custom-") ? text_format(arena, "n1-%s", type) : type;
}

static const Series *series_of(const char *type)
{
    for (size_t i = 0; i < COUNT_OF(all_series); i++)
        if (text_starts(text_after(type, all_series[i].name), "-"))
            return &all_series[i];
    return NULL;
}

static void check_disk(Checker *checker, const Fact *machine, const Series *series)
{
    const Fact *disk = fact_field(checker, machine->resource, "config.diskType");
    if (!disk->text || text_in(disk->text, series->boot_disks))
        return;
    if (!text_in(disk->text, persistent) && !text_starts(disk->text, "hyperdisk-"))
        return; /* no disk type at all, which values.c reports */
    finding_graded(checker, RULE_BOOT_DISK,
                   series->disks_confirmed ? SEVERITY_ERROR : SEVERITY_WARNING,
                   FACTS(disk, machine),
                   "%s, which %s machines refuse as a boot disk. Set disk_type = \"%s\".",
                   fact_clause(checker, disk), text_upper(checker->arena, series->name),
                   series->boot_disks[0]);
}

static const char *ssd_problem(const Series *series, const char *type, int64_t count)
{
    bool large = count == 16 || count == 24;
    switch (series->local_ssd) {
    case SSD_NONE:
        return "has no local SSD. Choose a series that has, such as N2, or remove the count";
    case SSD_IN_LSSD_TYPES:
        return text_contains(type, "lssd") ? NULL
                                           : "has no local SSD. Choose the type that ends in -lssd";
    case SSD_POWERS_OF_TWO:
        return large || (count <= 8 && !(count & (count - 1)))
                   ? NULL
                   : "takes 1, 2, 4, 8, 16 or 24 local SSDs";
    case SSD_UP_TO_EIGHT:
        return large || count <= 8 ? NULL : "does not take that many local SSDs";
    default:
        return NULL;
    }
}

static void check_local_ssds(Checker *checker, const Fact *machine, const Series *series)
{
    static const char *const paths[] = {
        "config.localSsdCount",
        "config.localNvmeSsdBlockConfig.localSsdCount",
        "config.ephemeralStorageConfig.localSsdCount",
        "config.ephemeralStorageLocalSsdConfig.localSsdCount",
        "config.ephemeralStorageLocalSsdConfig.dataCacheCount",
    };
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        const Fact *count = fact_field(checker, machine->resource, paths[i]);
        const char *problem =
            count->number > 0 ? ssd_problem(series, machine->text, count->number) : NULL;
        if (problem)
            finding(checker, RULE_LOCAL_SSD, FACTS(count, machine), "%s, but %s, which %s.",
                    fact_clause(checker, count), fact_clause(checker, machine), problem);
    }
}

static void check_confidential(Checker *checker, const Fact *machine, const Series *series)
{
    const Fact *wanted = fact_field(checker, machine->resource, "config.confidentialNodes.enabled");
    if (!wanted->on)
        wanted = fact_cluster(checker, "confidentialNodes.enabled");
    if (wanted->on && !series->confidential)
        finding(checker, RULE_CONFIDENTIAL_MACHINE, FACTS(machine, wanted),
                "%s, which cannot run as a confidential node. Choose a type of N2D, C2D or C3D.",
                fact_clause(checker, machine));
}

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
        finding(checker, RULE_GPU, FACTS(count, machine),
                "%s, but %s comes with %" PRId64 ". Change the count or the machine type.",
                fact_clause(checker, count), fact_value(checker, machine), built_in);
    else if (text_starts(type, "n1-") && (count->number > 8 || count->number & (count->number - 1)))
        finding_graded(checker, RULE_GPU, SEVERITY_WARNING, FACTS(count, machine),
                       "%s, but GPUs attach to N1 machines 1, 2, 4 or 8 at a time.",
                       fact_clause(checker, count));
}

static void check_gpu(Checker *checker, const Fact *machine, const char *type)
{
    const Fact *gpu = fact_field(checker, machine->resource, GPU "acceleratorType");
    const Gpu *known = NULL;
    Strings types = {0};
    for (const Gpu *row = gpus; gpu->text && row < gpus + COUNT_OF(gpus); row++) {
        VEC_PUSH(checker->arena, &types, row->type);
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
                       suggest_sentence(checker->arena, gpu->text, &types));
}

void check_machines(Checker *checker)
{
    VEC_EACH(pool, &checker->pools) {
        const Fact *machine = fact_field(checker, *pool, "config.machineType");
        if (!machine->text)
            continue;
        const char *type = full_type(checker->arena, machine->text);
        const Series *series = series_of(type);
        if (!shape_only(type, LOWER_CASE DIGITS "-") || !strchr(type, '-'))
            finding(checker, RULE_INVALID_FORMAT, FACTS(machine),
                    "%s, which is not a machine type such as \"e2-standard-4\".",
                    fact_clause(checker, machine));
        check_gpu(checker, machine, type);
        if (series) {
            check_disk(checker, machine, series);
            check_local_ssds(checker, machine, series);
            check_confidential(checker, machine, series);
        }
    }
}
