/*
 * review.h: what the provider would refuse in a block, and what gkeform cannot send.
 */
#pragma once

#include "render/renderer.h"
#include "resource/arguments.h"

/*
 * Goes through `render->inputs`. A value that is refused becomes a failed unknown, so that nothing
 * later reports it again.
 */
void block_review(Render *render, const BlockRow *rows, Provider provider);

/* Reports a fault at `term`, and names its argument and the blocks around it. */
PRINTF_LIKE(6, 7)
Diag *block_report(Render *render, Severity severity, const Term *term, const char *rule,
                   const char *summary, const char *format, ...);

/* Leaves the block to Terraform. `why` is a clause. */
void block_leave(Render *render, const char *why);
