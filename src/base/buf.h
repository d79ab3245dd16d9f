/*
 * buf.h: text or bytes built piece by piece. Start with `Buf buf = {.arena = arena};`.
 */
#pragma once

#include <stdarg.h>

#include "base/arena.h"

#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))

typedef struct Buf {
    Arena *arena;
    char *data; /* NUL-terminated; NULL until something is added */
    size_t length;
    size_t capacity;
} Buf;

void buf_add(Buf *buf, const char *text);
void buf_add_n(Buf *buf, const char *bytes, size_t length);
void buf_add_char(Buf *buf, char byte);
void buf_repeat(Buf *buf, char byte, size_t times);
PRINTF_LIKE(2, 3) void buf_printf(Buf *buf, const char *format, ...);
PRINTF_LIKE(2, 0) void buf_vprintf(Buf *buf, const char *format, va_list arguments);

/* Keeps the first `length` bytes. */
void buf_truncate(Buf *buf, size_t length);

/* What was added so far, "" if nothing. It lives as long as the arena. */
__attribute__((returns_nonnull)) const char *buf_text(const Buf *buf);
