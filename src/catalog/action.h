/*
 * action.h: carries out one of a rule's actions on values. upgrade/act.h does the same on text.
 */
#pragma once

#include "catalog/migrate.h"

/* Returns whether it changed an argument, or may have changed one that is unknown. */
bool action_apply(Migration *migration, const MigrationRule *rule, const RuleAction *action);
