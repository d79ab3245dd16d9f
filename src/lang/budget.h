/*
 * budget.h: the limit on evaluation, so that no configuration can exhaust memory, time or stack.
 *
 * One budget serves a whole directory. Once it runs out it stays out, and try() does not hide that.
 */
#pragma once

#include "base/diag.h"
#include "lang/value.h"

/* Start from all zero. */
typedef struct Budget {
    size_t spent;   /* about a byte of memory, or as much work, each */
    unsigned depth; /* expressions now being evaluated, through references and templates too */
    bool exhausted;
    bool reported; /* the error stands in a list that is kept */
} Budget;

/* Charges `cost` before the work is done. Past the limit, reports that once and returns false. */
bool budget_spend(Budget *budget, Diags *diags, Range range, size_t cost);
/* The same answer for a finished value, which may not be too deep or too large to print. */
bool budget_admit(Budget *budget, Diags *diags, Range range, const Value *value);
/* Goes one expression deeper. Call budget_leave afterwards, unless this returns false. */
bool budget_enter(Budget *budget, Diags *diags, Range range);
void budget_leave(Budget *budget);
