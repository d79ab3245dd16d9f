/*
 * tree.h: ways to combine and search JSON documents. What is copied in is copied deeply.
 */
#pragma once

#include "base/json.h"

/* Applies a JSON merge patch (RFC 7386) to an object: null removes, objects merge. */
void tree_patch(json_t *target, const json_t *patch);

/*
 * Adds the members of `defaults` that `target` lacks, at every depth. An object that is there under
 * one of the names in `whole`, which may be NULL, is left as it is.
 */
void tree_fill(json_t *target, const json_t *defaults, const char *const *whole);

/* Makes `path` in `target` a copy of `value`, or removes it for NULL. */
void tree_set(json_t *target, const char *path, const json_t *value);

/* Copies the fields that a mask such as "labels,display_name" names. False if it names none. */
bool tree_set_masked(Arena *arena, json_t *target, const json_t *source, const char *mask);

/* Sets `path` to `text` unless it has a value. */
void tree_default(json_t *target, const char *path, const char *text);

/* Whether an array holds that string. */
bool tree_lists(const json_t *array, const char *text);

/* Removes that string from an array, and says whether it was there. */
bool tree_unlist(json_t *array, const char *text);

/* Whether any string in the document is the full name `name`, or a URL of it. */
bool tree_mentions(const json_t *json, const char *name);

/* A shallow copy of an object without the emulator's own notes. */
json_t *tree_public(Arena *arena, json_t *object);

/* An object's values, as an array. */
json_t *tree_values(Arena *arena, json_t *object);

/* The string at `path`, or `otherwise`. */
const char *tree_text_or(const json_t *json, const char *path, const char *otherwise);

/* Whether `text` holds a match of an extended regular expression; false if that is not one. */
bool tree_text_matches(const char *text, const char *pattern);
