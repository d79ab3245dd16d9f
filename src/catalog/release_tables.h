/*
 * release_tables.h: data/releases/ as constant tables, which tools/compile_releases.c writes during
 * the build. Only release.c reads them.
 *
 * A row holds offsets and indexes rather than pointers, so that the loader has nothing to relocate.
 */
#pragma once

#include "catalog/facts.h"

typedef enum FactFile {
    FACTS_INPUTS,
    FACTS_POOL_KEYS,
    FACTS_OUTPUTS,
    FACTS_PROVIDERS,
    FACTS_COUNT,
} FactFile;

typedef enum Facet {
    FACET_TYPE,
    FACET_DEFAULT,
    FACET_LIMIT,
    FACET_DERIVED,
    FACET_RECREATE,
    FACET_OUTPUT,
    FACET_VERSION,
    FACET_COUNT,
} Facet;

/* A Fact. */
typedef struct FactRow {
    uint64_t variants;
    uint32_t name, text; /* in release_texts, where equal texts stand once */
    /* An input's type, in release_types. A default or limit, in release_values; but 0 for one with
     * a fraction, which only MPFR can make. */
    uint16_t parsed;
    uint16_t first, last; /* in release_timeline.versions */
    uint8_t facet;
} FactRow;

typedef struct FactRows {
    const FactRow *items;
    size_t count;
} FactRows;

extern const Timeline release_timeline;
extern const FactRows release_facts[FACTS_COUNT];
extern const char release_texts[];
extern const Type *const release_types[];
extern const Value *const release_values[];
