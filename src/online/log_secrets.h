/*
 * log_secrets.h: telling the log of -log what the files mark as sensitive.
 *
 * Call these before the requests that could carry it. They do nothing for a NULL log.
 */
#pragma once

#include "cloud/log.h"
#include "resource/world.h"

/* `value` may be NULL. */
void log_secrets_of_value(Log *log, const Value *value);

void log_secrets_of_resources(Log *log, const Resources *resources);

/* What was sensitive when it was applied, by the record and by Terraform's state. */
void log_secrets_of_owned(Log *log, const World *world);
