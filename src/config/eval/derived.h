/*
 * derived.h: what providers make of a block's arguments: the attributes that follow from them, such
 * as `id`, `self_link` and `email`, without asking anyone.
 */
#pragma once

#include "config/eval/scope.h"

/* An attribute that the block does not set, or NULL if it does not follow. */
const Value *derived_attribute(Instance *instance, const char *name);

/* Every name for which derived_attribute may have an answer. */
Strings derived_names(Arena *arena, const Instance *instance);

/* All attributes of the type, NULL-terminated, where gkeform knows them all; else NULL. */
const char *const *derived_all_names(const Declaration *declaration);

/* Says whether `name` is a nested block of a resource that gkeform reads. */
bool derived_is_block(const Instance *instance, const char *name);

/* Says whether the provider adds nothing of use to blocks of this type. */
bool derived_is_whole_block(const char *name);

/* Says whether `ignore_changes` covers a part of the name of a resource that gkeform can manage. */
bool derived_name_is_ignored(Instance *instance);
