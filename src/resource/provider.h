/*
 * provider.h: which version of the Google provider a directory uses.
 */
#pragma once

#include "lang/version.h"

/* A provider's version without its patch number: 7.33.1 is 733. */
#define PROVIDER_VERSION(major, minor) ((major)*100 + (minor))

enum {
    PROVIDER_OLDEST = PROVIDER_VERSION(4, 0), /* of earlier ones, only some names are known */
    PROVIDER_NEWEST = PROVIDER_VERSION(7, 33),
};

/* The provider that a directory uses. */
typedef struct Provider {
    int version; /* whose facts hold: at most PROVIDER_NEWEST */
    bool open;   /* it is, or may be, newer than that */
    bool locked; /* the lock file says so; else it is the newest that the constraints admit */
    bool beta;
} Provider;

/* `locked` is the lock file's version, or NULL. Constraints that do not parse are passed over. */
Provider provider_choose(const char *locked, const char *const *constraints, size_t count);

/* "6.50" */
const char *provider_version_text(Arena *arena, int version);
