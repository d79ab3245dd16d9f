/*
 * diagnostics.h: errors and warnings for people, for programs and for code review.
 */
#pragma once

#include "base/diag.h"
#include "base/json.h"
#include "report/style.h"

/* Adds one diagnostic with its source line and a caret, then an empty line. */
void diagnostic_text(Buf *buf, const Style *style, const Diag *diag);

/* One entry of the validate document's `diagnostics`. */
json_t *diagnostic_json(Arena *arena, const Diag *diag);

/* Terraform's validate document, to which a command may add members. */
json_t *diagnostics_json(Arena *arena, const Diags *diags);

/* A SARIF 2.1.0 log. */
json_t *diagnostics_sarif(Arena *arena, const Diags *diags);

/* Adds GitHub Actions' workflow commands, which become annotations. */
void diagnostics_github(Buf *buf, const Diags *diags);
