/*
 * ignore.h: checks that the user has switched off, by -ignore or by a comment.
 *
 * `# gkeform:ignore RULE[, RULE]` covers its own line or, when it stands alone, the next line of
 * code. On the line that opens a module call it covers the whole call.
 */
#pragma once

#include "base/diag.h"

/*
 * Whether `diag` is switched off. `lists` are the values of -ignore, and `call` is the block that
 * the diagnostic is about, if known. Only warnings and checks can be: a syntax error cannot.
 */
bool ignore_covers(const Strings *lists, const Diag *diag, Range call);

/* Each warns of the names that are no rule's. */
void ignore_check_flags(Diags *diags, const Strings *lists);
void ignore_check_comments(Diags *diags, const Source *source);
