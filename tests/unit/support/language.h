/*
 * language.h: expressions evaluated from text, for the tests of the language.
 *
 * In scope are `pending.TYPE`, `missing.TYPE` and `failed.TYPE`, which are unknowns (TYPE is
 * string, number, bool, list, map or any), and `resource`, an open object that lists only `name`.
 */
#pragma once

#include "lang/eval/eval.h"

const Source *language_source(Arena *arena, const char *text);

/* Any name but those above is an error that try() does not hide. */
Eval language_evaluator(Arena *arena, Diags *diags, Budget *budget);
const Value *language_eval_expr(Arena *arena, Diags *diags, const Expr *expr);

/* Reads `text` as the value of a local. */
const Value *language_eval(Arena *arena, Diags *diags, const char *text);

/* The first diagnostic as "LINE: SUMMARY: DETAIL", or "" if there is none. */
const char *language_first_error(Arena *arena, const Diags *diags);
