/*
 * validation.h: what `validate` says beside its diagnostics: what it found and could not check.
 */
#pragma once

#include "project/validate.h"
#include "report/style.h"

/* Adds `calls`, `directories` and `unchecked` to the validate document. */
void validation_json(Arena *arena, const Validation *validation, json_t *document);

/* The summary for people, which ends with the verdict. `failed` is whether the run fails. */
void validation_text(Buf *buf, const Style *style, const Validation *validation, const Diags *diags,
                     bool failed);
