/*
 * source.h: texts that users wrote, and places in them.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/move.h"

typedef struct Source {
    const char *name; /* as messages show it: a relative path, or a phrase such as "<-var zone>" */
    const char *text; /* the bytes as saved, NUL-terminated */
    size_t length;
    uint32_t *line_starts;
    size_t line_count;
    bool secret;                /* never quote it in a message */
    bool *secret_lines;         /* private: see range_mark_secret */
    struct ColumnCount *counts; /* private: see source_position */
} Source;

/* Bytes `start` up to `end`. A zeroed range is no place. */
typedef struct Range {
    const Source *source;
    uint32_t start;
    uint32_t end;
} Range;

#define NO_RANGE ((Range){0})

/* Both count from one; the column counts grapheme clusters, as Terraform's does. */
typedef struct Position {
    size_t line;
    size_t column;
} Position;

/* Neither `name` nor `text` is copied. */
Source *source_new(Arena *arena, const char *name, const char *text, size_t length);

size_t source_line_of(const Source *source, size_t offset);
Position source_position(const Source *source, size_t offset);

/* A line without its ending, or a byte order mark. */
Range source_line(const Source *source, size_t line);

/* The same place, with its Source taken out of a scratch arena. */
Range range_move(Move *move, Range range);

/*
 * Notes that a sensitive value is written at `range`. No message then quotes its lines, whatever it
 * is about and whenever it was made.
 */
void range_mark_secret(Range range);

/* Whether the line on which `range` starts may hold a sensitive value. */
bool range_on_secret_line(Range range);

/* From the start of `first` to the end of `last`. */
Range range_join(Range first, Range last);
bool range_equal(Range a, Range b);
const char *range_text(Arena *arena, Range range);

/* "main.tf:12", or "" for no place. */
const char *range_place(Arena *arena, Range range);
