/*
 * open.h: sets an Online up, and takes it down.
 */
#pragma once

#include "online/online.h"

/* Returns NULL after an error. The caller saves the record itself, with record_save. */
Online *online_open(Arena *arena, Diags *diags, const OnlineOptions *options);

/* Releases the lock, and stops the sandbox. */
void online_close(Online *online);
