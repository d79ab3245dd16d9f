/*
 * causes.h: what in the user's files likely caused an error of Google's that does not say so.
 */
#pragma once

#include "base/request.h"

/* Sentences to show after `message`, which Google gave for `request`; or NULL. */
const char *likely_cause(const char *message, const Request *request);
