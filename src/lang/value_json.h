/*
 * value_json.h: values to and from JSON. Marks are ignored: hide secrets before printing.
 *
 * The text forms keep every digit of a number. The json_t forms hold 64-bit integers and doubles,
 * which is enough for an API's messages and for state files.
 */
#pragma once

#include "base/buf.h"
#include "base/json.h"
#include "lang/value.h"

/* Appends what jsonencode() gives. False if it met an unknown or an infinity, written as null. */
bool value_write_json(Buf *out, const Value *value);
/* What jsondecode() gives. For malformed text, returns NULL and says why in `*problem`. */
const Value *value_read_json(Arena *arena, const char *text, size_t length, const char **problem);

/* The result is owned by the arena. Unknowns become null. */
json_t *value_to_json(Arena *arena, const Value *value);
/* Arrays become tuples and objects objects. NULL becomes null. */
const Value *value_from_json(Arena *arena, const json_t *json);

/* A type as Terraform writes it in state and in `output -json`: ["list", "string"]. */
json_t *type_to_json(Arena *arena, const Type *type);
/* The reverse, or NULL if `json` is no type. */
const Type *type_from_json(Arena *arena, const json_t *json);
