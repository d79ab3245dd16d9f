#include "lang/print.h"

#include <string.h>
#include <utf8proc.h>

#include "base/text.h"
#include "lang/syntax/lexer.h"

enum { INDENT = 2 };

bool is_identifier(const char *text)
{
    size_t length = strlen(text);
    return length > 0 && identifier_length(text, length) == length;
}

/* Controls, and the marks that make a terminal reorder or break a line. */
static bool is_hidden(utf8proc_int32_t point)
{
    return utf8proc_category(point) == UTF8PROC_CATEGORY_CC ||
           (point >= 0x2028 && point <= 0x202e) || (point >= 0x2066 && point <= 0x2069);
}

void print_quoted(Buf *out, const char *text, size_t length)
{
    static const char escaped[] = "\n\r\t\"\\";
    buf_add_char(out, '"');
    for (size_t at = 0; at < length;) {
        utf8proc_int32_t point = 0;
        utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)text + at,
                                                 (utf8proc_ssize_t)(length - at), &point);
        const char *simple = text[at] ? strchr(escaped, text[at]) : NULL;
        if (simple)
            buf_printf(out, "\\%c", "nrt\"\\"[simple - escaped]);
        else if (size < 0 || is_hidden(point))
            buf_printf(out, "\\u%04x", size < 0 ? 0xfffdU : (unsigned)point);
        else if ((point == '$' || point == '%') && at + 1 < length && text[at + 1] == '{')
            buf_repeat(out, text[at], 2);
        else
            buf_add_n(out, text + at, (size_t)size);
        at += size > 0 ? (size_t)size : 1;
    }
    buf_add_char(out, '"');
}

void print_key(Buf *out, const char *key)
{
    if (is_identifier(key) && strcmp(key, "for") != 0)
        buf_add(out, key);
    else
        print_quoted(out, key, strlen(key));
}

static size_t key_width(Arena *arena, const char *key)
{
    Buf text = {.arena = arena};
    print_key(&text, key);
    size_t width = 0;
    for (size_t i = 0; i < text.length; i++)
        width += (text.data[i] & 0xc0) != 0x80;
    return width;
}

/* Values and types are both laid out as rows between brackets. */
typedef struct Rows {
    const void *parent;
    size_t count;
    const char *brackets;
    const char *(*key)(const void *parent, size_t index); /* NULL in a sequence */
    bool (*is_tall)(const void *parent, size_t index);    /* takes several lines */
    void (*print)(Buf *out, const void *parent, size_t index, PrintStyle style);
} Rows;

/* `terraform fmt` lines up the `=` of neighbouring rows that take one line each. */
static size_t *key_padding(Arena *arena, const Rows *rows)
{
    size_t *padding = ARENA_ARRAY(arena, size_t, rows->count);
    for (size_t start = 0; start < rows->count;) {
        size_t end = start;
        size_t widest = 0;
        for (; end < rows->count && !rows->is_tall(rows->parent, end); end++) {
            padding[end] = key_width(arena, rows->key(rows->parent, end));
            widest = padding[end] > widest ? padding[end] : widest;
        }
        for (size_t i = start; i < end; i++)
            padding[i] = widest - padding[i];
        start = end + 1;
    }
    return padding;
}

static void new_line(Buf *out, unsigned indent)
{
    buf_add_char(out, '\n');
    buf_repeat(out, ' ', indent);
}

static void print_rows(Buf *out, const Rows *rows, PrintStyle style)
{
    const size_t *padding = rows->key && style.multiline ? key_padding(out->arena, rows) : NULL;
    const char *margin = rows->key && rows->count ? " " : "";
    PrintStyle inner = style;
    inner.indent += INDENT;
    buf_add_char(out, rows->brackets[0]);
    for (size_t i = 0; i < rows->count; i++) {
        if (style.multiline)
            new_line(out, inner.indent);
        else
            buf_add(out, i ? ", " : margin);
        if (rows->key) {
            print_key(out, rows->key(rows->parent, i));
            buf_repeat(out, ' ', padding ? padding[i] : 0);
            buf_add(out, " = ");
        }
        rows->print(out, rows->parent, i, inner);
        buf_add(out, style.multiline && !rows->key ? "," : "");
    }
    if (style.multiline && rows->count)
        new_line(out, style.indent);
    else
        buf_add(out, margin);
    buf_add_char(out, rows->brackets[1]);
}

static const char *item_key(const void *parent, size_t index)
{
    return ((const Value *)parent)->keys[index];
}

static bool item_is_tall(const void *parent, size_t index)
{
    const Value *item = ((const Value *)parent)->items[index];
    return item->count > 0 && !item->sensitive;
}

static void print_item(Buf *out, const void *parent, size_t index, PrintStyle style)
{
    print_value(out, ((const Value *)parent)->items[index], style);
}

static void print_content(Buf *out, const Value *value, PrintStyle style)
{
    bool mapping = value_is_mapping(value);
    Rows rows = {value,        value->count, mapping ? "{}" : "[]", mapping ? item_key : NULL,
                 item_is_tall, print_item};
    if (value->kind == VALUE_NULL)
        buf_add(out, "null");
    else if (value->kind == VALUE_BOOL)
        buf_add(out, value->boolean ? "true" : "false");
    else if (value->kind == VALUE_STRING)
        print_quoted(out, value->text, value->length);
    else if (value->kind != VALUE_NUMBER)
        print_rows(out, &rows, style);
    else if (number_is_infinite(value->number))
        buf_add(out, number_sign(value->number) < 0 ? "-1 / 0" : "1 / 0");
    else
        buf_add(out, number_text(out->arena, value->number));
}

void print_value(Buf *out, const Value *value, PrintStyle style)
{
    const Type *type = value->type;
    if (value->sensitive && !style.show_sensitive) {
        buf_add(out, "(sensitive value)");
    } else if (value->kind == VALUE_UNKNOWN) {
        buf_add(out,
                value->unknown->cause == UNKNOWN_PENDING ? "(known after apply)" : "(unknown)");
    } else if (style.typed &&
               (type->element || (value->kind == VALUE_NULL && type_is_primitive(type)))) {
        buf_printf(out, "to%s(", type_keyword(type->kind));
        print_content(out, value, style);
        buf_add_char(out, ')');
    } else {
        print_content(out, value, style);
    }
}

static const char *member_name(const void *parent, size_t index)
{
    return ((const Type *)parent)->members[index].name;
}

static bool member_is_tall(const void *parent, size_t index)
{
    const Type *type = ((const Type *)parent)->members[index].type;
    while (type->element)
        type = type->element;
    return type->kind == TYPE_OBJECT && type->count > 0;
}

static void print_member(Buf *out, const void *parent, size_t index, PrintStyle style)
{
    const TypeMember *member = &((const Type *)parent)->members[index];
    buf_add(out, member->optional ? "optional(" : "");
    print_type(out, member->type, style);
    if (member->fallback) {
        buf_add(out, ", ");
        print_value(out, member->fallback, (PrintStyle){0});
    }
    buf_add(out, member->optional ? ")" : "");
}

void print_type(Buf *out, const Type *type, PrintStyle style)
{
    buf_add(out, type_keyword(type->kind));
    if (type_simple(type->kind))
        return;
    bool object = type->kind == TYPE_OBJECT;
    Rows rows = {type,           type->count, object ? "{}" : "[]", object ? member_name : NULL,
                 member_is_tall, print_member};
    style.multiline &= type->kind != TYPE_TUPLE;
    buf_add_char(out, '(');
    if (type->element)
        print_type(out, type->element, style);
    else
        print_rows(out, &rows, style);
    buf_add_char(out, ')');
}

const char *value_to_hcl(Arena *arena, const Value *value)
{
    Buf out = {.arena = arena};
    print_value(&out, value, (PrintStyle){0});
    return buf_text(&out);
}

const char *type_to_hcl(Arena *arena, const Type *type)
{
    Buf out = {.arena = arena};
    print_type(&out, type, (PrintStyle){0});
    return buf_text(&out);
}

const char *string_to_hcl(Arena *arena, const char *text)
{
    Buf out = {.arena = arena};
    print_quoted(&out, text, strlen(text));
    return buf_text(&out);
}
