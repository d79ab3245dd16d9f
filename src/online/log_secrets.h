/*
 * log_secrets.h: telling the log of -log what the files mark as sensitive.
 *
 * Call these before the requests that could carry it. They do nothing for a NULL log.
 */
#pragma once

#include "cloud/log.h"
#include "config/config.h"
#include "resource/world.h"

/* `value` may be NULL. */
void log_secrets_of_value(Log *log, const Value *value);

/* The root module's variables, which may be in objects that gkeform lists but does not render. */
void log_secrets_of_variables(Log *log, const Config *config);

void log_secrets_of_resources(Log *log, const Resources *resources);

/* What was sensitive when it was applied, by the record and by Terraform's state. */
void log_secrets_of_owned(Log *log, const World *world);
