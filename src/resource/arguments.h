/*
 * arguments.h: the arguments of a plain resource, and where each goes in the body.
 */
#pragma once

#include <stdbool.h>

#include "base/encoding.h"

typedef enum BlockUse {
    BLOCK_SENT,    /* to `field`, written `as` */
    BLOCK_STRINGS, /* a list of strings */
    BLOCK_MAP,     /* a map of strings */
    BLOCK_ONE,     /* one nested block, whose `rows` have fields below `field` */
    BLOCK_MANY,    /* any number of them, as a list at `field` */
    BLOCK_READ,    /* the renderer reads it; `field` is for ignore_changes */
    BLOCK_UNSENT,  /* gkeform cannot do what it asks, unless that is nothing */
} BlockUse;

typedef struct BlockRow {
    const char *name; /* NULL ends a table */
    const char *field;
    Encoding as;
    BlockUse use;
    const struct BlockRow *rows;
    const char *fallback; /* the provider's default */
    const char *links;    /* the collection that a short name is in, such as "networks" */
    bool required;
    bool lower;       /* the API answers in lower case */
    bool create_only; /* the API does not report it */
} BlockRow;

/* Rows that many kinds have. */
#define BLOCK_ROWS(...) .rows = ((const BlockRow[]){__VA_ARGS__, {0}})
#define BLOCK_NAME                       \
    {                                    \
        "name", "name", .required = true \
    }
#define BLOCK_PROJECT                \
    {                                \
        "project", .use = BLOCK_READ \
    }
#define BLOCK_REGION                \
    {                               \
        "region", .use = BLOCK_READ \
    }
#define BLOCK_TAGS                                                                      \
    {                                                                                   \
        "params", "params", .use = BLOCK_ONE,                                           \
                            BLOCK_ROWS({"resource_manager_tags", "resourceManagerTags", \
                                        .use = BLOCK_MAP, .create_only = true})         \
    }

/* The row of that name, or NULL. */
const BlockRow *block_row_named(const BlockRow *rows, const char *name);
