/* body_builder.h: a Body as either syntax collects it. A zeroed builder is empty. */
#pragma once

#include "base/diag.h"
#include "lang/syntax/syntax.h"

/* A file with more errors than this is something else than a configuration. */
enum { ERROR_LIMIT = 50 };

typedef struct BodyBuilder {
    VEC(Attribute) attributes;
    VEC(Block) blocks;
    Map names; /* to each one's Range */
    bool damaged;
} BodyBuilder;

/* Reports an attribute that is already there, and keeps the first. */
void body_add_attribute(Arena *arena, Diags *diags, BodyBuilder *builder, Attribute attribute);
Body *body_finish(Arena *arena, const BodyBuilder *builder, Range range);
