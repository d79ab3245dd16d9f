/*
 * strings.c: cutting, joining and testing text.
 */
#include <ctype.h>
#include <string.h>
#include <utf8proc.h>

#include "lang/functions/bodies.h"
#include "lang/functions/unicode.h"

enum { SHARP_S = 0xDF };

static bool has_prefix(Bytes text, Bytes prefix)
{
    return text.length >= prefix.length && memcmp(text.data, prefix.data, prefix.length) == 0;
}

static bool has_suffix(Bytes text, Bytes suffix)
{
    return text.length >= suffix.length &&
           has_prefix(bytes_slice(text, text.length - suffix.length, text.length), suffix);
}

/* A part of the first argument. All of it is the argument itself, which so keeps its range. */
static const Value *part(const Call *call, size_t start, size_t end)
{
    if (end - start == call->args[0]->length)
        return call->args[0];
    return call_string(call, bytes_slice(call_bytes(call, 0), start, end));
}

static bool separates_words(int32_t code)
{
    return code < 0x80 ? !isalnum(code) && code != '_' : unicode_is_space(code);
}

const Value *fn_change_case(Call *call)
{
    Bytes text = call_bytes(call, 0);
    bool lower = call_is_variant(call, "lower");
    bool upper = call_is_variant(call, "upper");
    Buf out = {.arena = call->arena};
    int32_t last = ' ';
    for (size_t offset = 0; offset < text.length;) {
        int32_t code = 0;
        offset = unicode_next(text, offset, &code);
        if (lower)
            unicode_add(&out, utf8proc_tolower(code));
        else if (code == SHARP_S || (!upper && !separates_words(last)))
            unicode_add(&out, code);
        else
            unicode_add(&out, upper ? utf8proc_toupper(code) : utf8proc_totitle(code));
        last = code;
    }
    return call_buf(call, &out);
}

const Value *fn_chomp(Call *call)
{
    Bytes text = call_bytes(call, 0);
    size_t end = text.length;
    while (end && (text.data[end - 1] == '\n' || text.data[end - 1] == '\r'))
        end--;
    return part(call, 0, end);
}

const Value *fn_endswith(Call *call)
{
    return value_bool(call->arena, has_suffix(call_bytes(call, 0), call_bytes(call, 1)));
}

const Value *fn_indent(Call *call)
{
    int64_t spaces = 0;
    if (!call_int(call, 0, &spaces))
        return NULL;
    if (spaces < 0)
        return call_error(call, 0, "the number of spaces must not be negative");
    Bytes text = call_bytes(call, 1);
    Buf out = {.arena = call->arena};
    for (size_t i = 0; i < text.length; i++) {
        buf_add_char(&out, text.data[i]);
        if (text.data[i] != '\n')
            continue;
        if (!call_spend_each(call, (size_t)spaces, 1))
            return NULL;
        buf_repeat(&out, ' ', (size_t)spaces);
    }
    return call_buf(call, &out);
}

const Value *fn_join(Call *call)
{
    Bytes separator = call_bytes(call, 0);
    Buf out = {.arena = call->arena};
    size_t joined = 0;
    for (size_t arg = 1; arg < call->count; arg++) {
        const Value *list = call->args[arg];
        for (size_t i = 0; i < list->count; i++) {
            const Value *item = list->items[i];
            if (item->kind == VALUE_NULL)
                return call_error(call, arg, "element %zu is null, which cannot be joined", i);
            if (!call_spend(call, separator.length + item->length))
                return NULL;
            if (joined++)
                buf_add_n(&out, separator.data, separator.length);
            buf_add_n(&out, item->text, item->length);
        }
    }
    return call_buf(call, &out);
}

const Value *fn_split(Call *call)
{
    Bytes separator = call_bytes(call, 0);
    Bytes text = call_bytes(call, 1);
    ValueVec parts = {0};
    for (size_t start = 0; start < text.length + (separator.length > 0);) {
        int32_t code = 0;
        size_t end = separator.length ? bytes_find(text, start, separator)
                                      : unicode_next(text, start, &code);
        end = end == SIZE_MAX ? text.length : end;
        if (!call_spend(call, sizeof(Value)))
            return NULL;
        /* Each part stands where the whole was written. */
        const Value *item = value_string_n(call->arena, text.data + start, end - start);
        VEC_PUSH(call->arena, &parts, value_at(call->arena, item, call->args[1]->range));
        start = end + separator.length;
    }
    return value_list(call->arena, &type_string, parts.items, parts.count);
}

const Value *fn_startswith(Call *call)
{
    const Value *text = call->args[0];
    Bytes prefix = call_bytes(call, 1);
    if (!text->unknown)
        return value_bool(call->arena, has_prefix(call_bytes(call, 0), prefix));
    Bytes known = bytes_of(text->refinement->prefix ? text->refinement->prefix : "");
    if (known.length < prefix.length)
        return call_unknown(call, &type_bool);
    return value_bool(call->arena, has_prefix(known, prefix));
}

const Value *fn_strcontains(Call *call)
{
    size_t found = bytes_find(call_bytes(call, 0), 0, call_bytes(call, 1));
    return value_bool(call->arena, found != SIZE_MAX);
}

const Value *fn_strrev(Call *call)
{
    Bytes text = call_bytes(call, 0);
    char *reversed = arena_alloc(call->arena, text.length + 1, 1);
    for (size_t start = 0; start < text.length;) {
        size_t end = graphemes_skip(text, start, 1);
        memcpy(reversed + text.length - end, text.data + start, end - start);
        start = end;
    }
    return call_string(call, (Bytes){reversed, text.length});
}

const Value *fn_substr(Call *call)
{
    Bytes text = call_bytes(call, 0);
    int64_t offset = 0;
    int64_t length = 0;
    if (!call_int(call, 1, &offset) || !call_int(call, 2, &length))
        return NULL;
    /* Terraform reads a length of zero as "all the rest" when it counts from the end. */
    bool rest = length < 0 || (length == 0 && offset < 0);
    if (offset < 0)
        offset += (int64_t)graphemes_count(text);
    size_t start = graphemes_skip(text, 0, offset > 0 ? (size_t)offset : 0);
    return part(call, start, rest ? text.length : graphemes_skip(text, start, (size_t)length));
}

/* Serves trimspace too, which names no characters to cut. */
const Value *fn_trim(Call *call)
{
    Bytes text = call_bytes(call, 0);
    size_t start = SIZE_MAX;
    size_t end = 0;
    if (call->count > 1 && !call_spend_each(call, text.length, call->args[1]->length / 256))
        return NULL;
    for (size_t offset = 0; offset < text.length;) {
        int32_t code = 0;
        size_t next = unicode_next(text, offset, &code);
        bool cut = call->count == 1 ? unicode_is_space(code)
                                    : bytes_find(call_bytes(call, 1), 0,
                                                 bytes_slice(text, offset, next)) != SIZE_MAX;
        if (!cut) {
            start = start == SIZE_MAX ? offset : start;
            end = next;
        }
        offset = next;
    }
    return part(call, end ? start : 0, end);
}

const Value *fn_trimprefix(Call *call)
{
    Bytes text = call_bytes(call, 0);
    Bytes prefix = call_bytes(call, 1);
    return part(call, has_prefix(text, prefix) ? prefix.length : 0, text.length);
}

const Value *fn_trimsuffix(Call *call)
{
    Bytes text = call_bytes(call, 0);
    Bytes suffix = call_bytes(call, 1);
    return part(call, 0, text.length - (has_suffix(text, suffix) ? suffix.length : 0));
}
