#include "base/buf.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

/* Lengthens the text by `more` bytes and returns where they start. */
static char *extend(Buf *buf, size_t more)
{
    size_t needed = buf->length + more + 1;
    if (!buf->data || needed > buf->capacity) {
        buf->capacity = needed > buf->capacity * 2 ? needed | 7 : buf->capacity * 2;
        char *larger = arena_alloc(buf->arena, buf->capacity, 1);
        buf->data = buf->data ? memcpy(larger, buf->data, buf->length) : larger;
    }
    buf->length += more;
    buf->data[buf->length] = '\0';
    return buf->data + buf->length - more;
}

void buf_add(Buf *buf, const char *text)
{
    buf_add_n(buf, text, strlen(text));
}

void buf_add_n(Buf *buf, const char *bytes, size_t length)
{
    if (length)
        memcpy(extend(buf, length), bytes, length);
}

void buf_add_char(Buf *buf, char byte)
{
    *extend(buf, 1) = byte;
}

void buf_repeat(Buf *buf, char byte, size_t times)
{
    memset(extend(buf, times), byte, times);
}

void buf_printf(Buf *buf, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buf_vprintf(buf, format, arguments);
    va_end(arguments);
}

static bool joins_only_texts(const char *format)
{
    for (; (format = strchr(format, '%')); format += 2)
        if (format[1] != 's')
            return false;
    return true;
}

/* Most formats only join texts, such as the parts of a path, and printf takes five times as long.
 */
static void join_texts(Buf *buf, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    size_t length = strlen(format);
    for (const char *at = format; (at = strchr(at, '%')); at += 2) {
        const char *text = va_arg(again, const char *);
        length += strlen(text ? text : "(null)") - 2;
    }
    va_end(again);

    char *end = extend(buf, length);
    while (*format) {
        if (*format == '%') {
            const char *text = va_arg(arguments, const char *);
            end = stpcpy(end, text ? text : "(null)");
            format += 2;
        } else {
            *end++ = *format++;
        }
    }
}

PRINTF_LIKE(2, 0) static void print(Buf *buf, const char *format, va_list arguments)
{
    char small[512];
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(small, sizeof small, format, arguments);
    if (length >= (int)sizeof small)
        vsnprintf(extend(buf, (size_t)length), (size_t)length + 1, format, again);
    else if (length > 0)
        buf_add_n(buf, small, (size_t)length);
    va_end(again);
}

void buf_vprintf(Buf *buf, const char *format, va_list arguments)
{
    if (!buf->data && joins_only_texts(format))
        join_texts(buf, format, arguments);
    else
        print(buf, format, arguments);
}

void buf_truncate(Buf *buf, size_t length)
{
    if (length < buf->length) {
        buf->length = length;
        buf->data[length] = '\0';
    }
}

const char *buf_text(const Buf *buf)
{
    return buf->data ? buf->data : "";
}
