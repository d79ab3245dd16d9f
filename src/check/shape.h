/*
 * shape.h: the forms that names and labels must have.
 *
 * Each function returns what is wrong, as a clause that follows the text, or NULL.
 */
#pragma once

#include "base/text.h"

#define LOWER_CASE "abcdefghijklmnopqrstuvwxyz"
#define UPPER_CASE "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define DIGITS "0123456789"

enum { LONGEST_COMPUTE_NAME = 63 };

/* Whether every byte of `text` is one of `allowed`. */
bool shape_only(const char *text, const char *allowed);

/* Whether it is a lower-case domain name, with no final dot. */
bool shape_is_domain(const char *text);

/* RFC 1035, in at most `longest` characters. */
const char *shape_name(Arena *arena, const char *name, size_t longest);

/* Kubernetes labels. */
const char *shape_label_key(Arena *arena, const char *key);
const char *shape_label_value(Arena *arena, const char *value);

/* Google Cloud labels. */
const char *shape_resource_label(Arena *arena, const char *text, bool is_key);
