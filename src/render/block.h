/*
 * block.h: a plain resource's arguments become a body, as a table of rows says.
 *
 * Nothing is dropped in silence. A block that sets what no row can send is left to Terraform, and
 * the plan says why: it may be valid there, but made without that setting it would be the wrong
 * object.
 */
#pragma once

#include "render/draft.h"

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

/* A block being rendered. */
typedef struct Plain {
    Draft draft;
    const BlockRow *rows;
    Term *project, *region; /* the block's, else its provider's; NULL until block_locate */
} Plain;

/* Starts a draft with the block's lifecycle. False if the block is left to Terraform. */
bool block_start(Plain *plain, Render *render, const Kind *kind, const BlockRow *rows);

/* Finds `project`, and for a regional kind `region`. */
void block_locate(Plain *plain, bool regional);

/* Puts every row that has a field. */
void block_put_rows(const Plain *plain);

/* The one nested block called `name`; its members are null if there is none. */
Term *block_nested(Render *render, const char *name);

/* `term` as a value of that type; a failed unknown, with an error, if it cannot be one. */
Term *block_convert(Draft draft, Term *term, const Type *type);

/* Leaves the block to Terraform. `why` is a clause. */
void block_leave(Render *render, const char *why);

/* Finishes the draft. Each pair of words is a computed attribute and its path in the live object.
 */
void block_finish(const Plain *plain, const char *const *attributes);
