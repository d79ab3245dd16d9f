/*
 * passing_errors.h: errors that Google is known to give now and then, as kinds of fault.
 */
#pragma once

#include "emulator/core/call.h"

typedef struct PassingError PassingError;

/* NULL if `kind` names none. */
const PassingError *passing_error_named(const char *kind);

/* Whether Google could give it to this request. */
bool passing_error_fits(const PassingError *error, Call *call);

/* Sets the reply and returns false, or dooms the operation that the request starts. */
bool passing_error_admits(const PassingError *error, Call *call);
