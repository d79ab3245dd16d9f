/*
 * nested.h: the nested blocks of one type, however they were written.
 */
#pragma once

#include "render/term.h"

/* They are a list, but JSON syntax may give one as a bare object. None while `blocks` is unknown.
 */
Terms nested_all(Term *blocks);

/* Its members are null if there is none, and unknown while `blocks` is. */
Term *nested_first(Term *blocks);

/* Whether there is any. Putting it counts none of their arguments as read. */
Term *nested_exist(Term *blocks);

/* The member of `scope` at a dotted name, through the first of any nested blocks. */
Term *nested_at(Term *scope, const char *name);
