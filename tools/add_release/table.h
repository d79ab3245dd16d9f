/*
 * table.h: the release data, spread out to one cell for each fact, release and variant, so that one
 * release can be filled in and the whole written back in its shortest form.
 */
#pragma once

#include "base/diag.h"
#include "catalog/facts.h"

typedef enum Sheet { INPUTS, POOL_KEYS, OUTPUTS, PROVIDERS, SHEET_COUNT } Sheet;

typedef struct Row {
    const char *name, *facet, *text;
    uint64_t *variants; /* for each release, those of which it holds */
} Row;

typedef struct Table {
    Arena *arena;
    const char *folder;
    Timeline timeline;
    uint64_t *present;       /* for each release, its variants */
    size_t release;          /* the one being filled in */
    Map sheets[SHEET_COUNT]; /* of Row */
} Table;

/* Reads the files, and makes an empty place for `version`. NULL after an error. */
Table *table_open(Arena *arena, Diags *diags, const char *folder, Version version);

/* Says that the release has this variant, and returns its bit. */
uint64_t table_enter(Table *table, const char *variant);
void table_put(Table *table, Sheet sheet, uint64_t variant, const char *name, const char *facet,
               const char *text);

/* What held of the variant in the release before, or NULL. */
const char *table_before(const Table *table, Sheet sheet, uint64_t variant, const char *name,
                         const char *facet);
/* What the files said of any variant in any release, or NULL. */
const char *table_anywhere(const Table *table, Sheet sheet, const char *name, const char *facet);

/* save.c */
extern const char *const sheet_files[SHEET_COUNT];
bool table_save(const Table *table, Diags *diags);
