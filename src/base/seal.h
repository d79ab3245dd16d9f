/*
 * seal.h: text that only this user on this machine can read again.
 *
 * It is encrypted with AES-256-GCM. The key is made on first use and stays out of every project,
 * in $XDG_STATE_HOME/gkeform/key, which is usually ~/.local/state/gkeform/key.
 */
#pragma once

#include "base/arena.h"

/* Returns base64, or NULL if no key can be kept. */
const char *seal_text(Arena *arena, const char *text);

/* NULL if the key is gone or another, or `sealed` is NULL or damaged. */
const char *seal_open(Arena *arena, const char *sealed);
