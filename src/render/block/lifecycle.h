/*
 * lifecycle.h: a block's `lifecycle`, `deletion_policy` and `timeouts`, in the terms of its body.
 */
#pragma once

#include "render/block/block.h"

void block_put_lifecycle(const Plain *plain, ConfigLifecycle written);

/*
 * The fields that a path in ignore_changes covers, such as metadata[0].labels["team"]. A block may
 * feed several.
 */
Strings block_ignored_fields(Arena *arena, const BlockRow *rows, const char *path, int version);
