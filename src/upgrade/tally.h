/*
 * tally.h: counts the callers of a block for which a migration rule applies, does not, or cannot be
 * decided, and reports the outcome.
 */
#pragma once

#include "upgrade/site.h"

typedef struct Tally {
    const MigrationRule *rule;
    size_t verdicts[TRUTH_UNKNOWN + 1];
    bool touches;
    bool uncertain;
    bool changed[RULE_ACTIONS];
    Strings unknown; /* the inputs that made it uncertain */
} Tally;

/* `index` is the rule's in migration_rules. */
Tally tally_count(Arena *arena, const Site *site, size_t index);

/* Reports a rewrite that was made, outright or with its condition written into the argument. */
void tally_report_change(Arena *arena, Site *site, const Tally *tally, bool conditional);

/* Reports one that no single text can make for all callers. */
void tally_leave_to_person(Arena *arena, Site *site, const Tally *tally);
