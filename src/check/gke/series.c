#include "check/gke/series.h"

static const char *const persistent[] = {"pd-balanced", "pd-ssd", "pd-standard", "pd-extreme",
                                         NULL};
static const char *const persistent_or_hyper[] = {
    "pd-balanced", "pd-ssd", "pd-standard", "pd-extreme", "hyperdisk-balanced", NULL};
static const char *const solid[] = {"pd-balanced", "pd-ssd", NULL};
static const char *const solid_or_hyper[] = {"pd-balanced", "pd-ssd", "pd-extreme",
                                             "hyperdisk-balanced", NULL};
static const char *const hyper[] = {"hyperdisk-balanced", NULL};

static const Series all_series[] = {
    {"a2", persistent, SSD_UNCHECKED, .processor = MADE_BY_INTEL},
    {"a3", solid_or_hyper, SSD_UNCHECKED, .confidential = true, .processor = MADE_BY_INTEL},
    {"a4", hyper, SSD_UNCHECKED, .processor = MADE_BY_INTEL},
    {"a4x", hyper, SSD_UNCHECKED, .processor = MADE_WITH_ARM},
    {"c2", persistent, SSD_UP_TO_EIGHT, .processor = MADE_BY_INTEL,
     .cpus = WORDS("4", "8", "16", "30", "60")},
    {"c2d", persistent, SSD_UP_TO_EIGHT, .confidential = true, .processor = MADE_BY_AMD,
     .cpus = WORDS("2", "4", "8", "16", "32", "56", "112")},
    {"c3", solid_or_hyper, SSD_IN_LSSD_TYPES, .confidential = true, .processor = MADE_BY_INTEL,
     .cpus = WORDS("4", "8", "22", "44", "88", "176", "192")},
    {"c3d", solid_or_hyper, SSD_IN_LSSD_TYPES, .confidential = true, .processor = MADE_BY_AMD,
     .cpus = WORDS("4", "8", "16", "30", "60", "90", "180", "360")},
    {"c4", hyper, SSD_IN_LSSD_TYPES, .confidential = true, .disks_confirmed = true,
     .processor = MADE_BY_INTEL},
    {"c4a", hyper, SSD_IN_LSSD_TYPES, .disks_confirmed = true, .processor = MADE_WITH_ARM},
    {"c4d", hyper, SSD_IN_LSSD_TYPES, .confidential = true, .processor = MADE_BY_AMD},
    {"e2", persistent, SSD_NONE, .cpus = WORDS("2", "4", "8", "16", "32")},
    {"g2", solid, SSD_UNCHECKED, .processor = MADE_BY_INTEL,
     .cpus = WORDS("4", "8", "12", "16", "24", "32", "48", "96")},
    {"g4", hyper, SSD_UNCHECKED, .confidential = true, .processor = MADE_BY_AMD},
    {"h3", solid_or_hyper, SSD_NONE, .processor = MADE_BY_INTEL},
    {"m1", solid_or_hyper, SSD_UNCHECKED, .processor = MADE_BY_INTEL},
    {"m3", solid_or_hyper, SSD_UNCHECKED, .processor = MADE_BY_INTEL},
    {"m4", hyper, SSD_NONE, .processor = MADE_BY_INTEL},
    {"n1", persistent, SSD_UP_TO_EIGHT, .processor = MADE_BY_INTEL,
     .cpus = WORDS("1", "2", "4", "8", "16", "32", "64", "96")},
    {"n2", persistent, SSD_POWERS_OF_TWO, .processor = MADE_BY_INTEL,
     .cpus = WORDS("2", "4", "8", "16", "32", "48", "64", "80", "96", "128")},
    {"n2d", persistent_or_hyper, SSD_POWERS_OF_TWO, .confidential = true, .processor = MADE_BY_AMD,
     .cpus = WORDS("2", "4", "8", "16", "32", "48", "64", "80", "96", "128", "224")},
    {"n4", hyper, SSD_NONE, .disks_confirmed = true, .processor = MADE_BY_INTEL,
     .cpus = WORDS("2", "4", "8", "16", "32", "48", "64", "80")},
    {"n4a", hyper, SSD_NONE, .processor = MADE_WITH_ARM},
    {"n4d", hyper, SSD_NONE, .processor = MADE_BY_AMD},
    {"t2a", persistent, SSD_NONE, .processor = MADE_WITH_ARM,
     .cpus = WORDS("1", "2", "4", "8", "16", "32", "48")},
    {"t2d", persistent, SSD_NONE, .processor = MADE_BY_AMD,
     .cpus = WORDS("1", "2", "4", "8", "16", "32", "48", "60")},
    {"z3", solid_or_hyper, SSD_UNCHECKED, .processor = MADE_BY_INTEL},
};

const char *series_full_type(Arena *arena, const char *type)
{
    return text_starts(type, "custom-") ? text_format(arena, "n1-%s", type) : type;
}

const Series *series_of(const char *type)
{
    for (size_t i = 0; i < COUNT_OF(all_series); i++)
        if (text_starts(text_after(type, all_series[i].name), "-"))
            return &all_series[i];
    return NULL;
}
