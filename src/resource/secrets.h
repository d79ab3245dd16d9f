/*
 * secrets.h: keeping sensitive values out of text that others wrote, such as a server's error.
 */
#pragma once

#include "resource/kind.h"

/* Adds every sensitive string that the resource holds. NULL holds none. */
void secrets_collect(Arena *arena, const Resource *resource, Strings *secrets);

/* `text` with each of them replaced by "(sensitive)". */
const char *secrets_hide(Arena *arena, const Strings *secrets, const char *text);
