/*
 * facts.h: the files of data/releases/, as lists. docs/releases.md gives their format.
 *
 * Only the tools that add a release and that compile the tables read them; other code wants
 * release.h.
 */
#pragma once

#include "base/file.h"
#include "catalog/release.h"

/* releases.txt and modules.txt, by which the other files are read. */
typedef struct Timeline {
    VEC(Version) versions;
    VEC(Variant) variants;
} Timeline;

/* One line: what holds of a name, for some variants, over a run of releases. */
typedef struct Fact {
    const char *name;
    const char *facet; /* "type", "default", ... */
    const char *text;  /* "" if the facet says it all */
    uint64_t variants;
    Version first, last;
} Fact;

typedef VEC(Fact) Facts;

/* Both take the files' text, and trust it: compile-releases checks what they yield. */
Timeline timeline_read(Arena *arena, Bytes releases, Bytes modules);
Facts facts_read(Arena *arena, const Timeline *timeline, Bytes text);

/* The variants that a comma-separated list of variants and groups stands for. */
uint64_t timeline_set(const Timeline *timeline, const char *names);

bool variant_exists_at(const Variant *variant, Version version);
