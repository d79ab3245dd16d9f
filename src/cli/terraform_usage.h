/*
 * terraform_usage.h: what Terraform's users type, and gkeform lacks. Each is passed over where
 * that is harmless, and is otherwise refused with what to do.
 */
#pragma once

#include "base/diag.h"

/* Whether `name` is one of Terraform's other commands. If so, an error says what to do. */
bool terraform_usage_command(Diags *diags, const char *name);

/* Whether `name` is one of Terraform's other flags. If so, an error or a warning may be added. */
bool terraform_usage_flag(Diags *diags, const char *name, const char *value);

/* Whether `command` passes over this flag of another command's, which it has no use for. */
bool terraform_usage_passes_over(const char *command, const char *flag);

/* Reports an error if TF_CLI_ARGS would give Terraform's `command` other values or targets. */
void terraform_usage_check_environment(Diags *diags, const char *command);
