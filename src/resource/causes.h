/*
 * causes.h: what in the user's files likely caused an error of Google's that does not say so.
 */
#pragma once

#include "base/request.h"

/* Google's `message` about `write`, or about a read if that is NULL, followed by any such cause. */
const char *with_likely_cause(Arena *arena, const char *message, const Request *write);
