/*
 * random.h: unpredictable numbers and names, from the operating system.
 */
#pragma once

#include <stdint.h>

#include "base/arena.h"

#define HEX_DIGITS "0123456789abcdef"
#define LOWER_ALPHANUMERICS "abcdefghijklmnopqrstuvwxyz0123456789"

/* A number from zero up to, but not including, a positive `limit`. */
uint32_t random_below(uint32_t limit);

const char *random_text(Arena *arena, const char *alphabet, size_t length);

/* A version 4 UUID. */
const char *random_uuid(Arena *arena);
