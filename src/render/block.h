/*
 * block.h: a plain resource's arguments become a body, as its kind's rows say.
 *
 * Nothing is dropped in silence. A block that sets what no row can send is left to Terraform, and
 * the plan says why: it may be valid there, but made without that setting it would be the wrong
 * object.
 */
#pragma once

#include "render/draft.h"
#include "resource/kind.h"

/* A block being rendered. */
typedef struct Plain {
    Draft draft;
    const Kind *kind;
    Term *project, *region; /* the block's, else its provider's; NULL until block_locate */
} Plain;

/* Starts a draft with the block's lifecycle. False if the block is left to Terraform. */
bool block_start(Plain *plain, Render *render);

/* Finds `project`, and for a regional kind `region`. */
void block_locate(Plain *plain);

/* Locates the block, and gives it the id that its kind's pattern says, with what follows from it.
 */
void block_identify(Plain *plain);

/* Puts every row that has a field. */
void block_put_rows(const Plain *plain);

/* The one nested block called `name`; its members are null if there is none. */
Term *block_nested(Render *render, const char *name);

/* `term` as a value of that type; a failed unknown, with an error, if it cannot be one. */
Term *block_convert(Draft draft, Term *term, const Type *type);

/* Leaves the block to Terraform. `why` is a clause. */
void block_leave(Render *render, const char *why);

/* Finishes the draft, and states the kind's computed attributes. */
void block_finish(const Plain *plain);
