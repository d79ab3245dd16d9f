/*
 * secret_lines.h: which of the user's lines must not be shown, in a message or in a diff.
 */
#pragma once

#include "base/source.h"

/*
 * Whether `part` of a line may show a secret: because a sensitive value was written on that line,
 * or because something on it is assigned to a name such as `password`.
 */
bool line_may_show_secret(Range part);
