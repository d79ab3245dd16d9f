/*
 * act.h: carries out one of a rule's actions on a block's text, as catalog/action.h does on values.
 */
#pragma once

#include "upgrade/block_text.h"

void act_on_text(BlockText *draft, const MigrationRule *rule, const RuleAction *action);
/* The same for an action on a whole argument, wherever the expression `test` is true. */
void act_on_text_if(BlockText *draft, const MigrationRule *rule, const RuleAction *action,
                    const char *test);

/* What stands above an argument that the rule has pinned or wrapped. */
const char *rule_comment(Arena *arena, const MigrationRule *rule);
