/*
 * unread.h: the marks that say which inputs had an effect. Drafts set nearly all of them.
 *
 * A reason is a clause that follows "because", such as "autoscaling is on".
 */
#pragma once

#include "render/term.h"

/* Marks the inputs that `term` was made from as read, with all their parts. Returns `term`. */
Term *term_use(Term *term);

/* Says why they were not used here, in case nothing else uses them. `cause` may be NULL. */
void term_skip(Term *term, Term *cause, const char *reason);

/* Says that an input does not do what its name promises, even if something reads it. */
void term_overrule(Term *term, Term *cause, const char *reason);

/* Adds what was given among the members of `scope` and is not marked as read. */
void unread_collect(Term *scope, Rendered *rendered);
