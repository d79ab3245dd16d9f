/* Equality of values, finding one among many, and the order of a set's items. */
#include <string.h>
#include <utf8proc.h>

#include "base/text.h"
#include "lang/value.h"
#include "lang/value_index.h"

typedef enum Answer { ANSWER_NO, ANSWER_YES, ANSWER_UNKNOWN } Answer;

int value_compare_strings(const Value *a, const Value *b)
{
    int order = memcmp(a->text, b->text, a->length < b->length ? a->length : b->length);
    return order ? order : (a->length > b->length) - (a->length < b->length);
}

/* Whether two known values of one kind agree in all but their items. */
static bool same_outside(const Value *a, const Value *b)
{
    if (a->kind == VALUE_NUMBER)
        return number_equal(a->number, b->number);
    if (a->kind == VALUE_STRING)
        return value_compare_strings(a, b) == 0;
    if (a->boolean != b->boolean || a->count != b->count)
        return false;
    for (size_t i = 0; a->keys && i < a->count; i++) {
        if (strcmp(a->keys[i], b->keys[i]) != 0)
            return false;
    }
    return true;
}

static bool same_content(const Value *a, const Value *b)
{
    if (a->kind != b->kind || !same_outside(a, b))
        return false;
    for (size_t i = 0; i < a->count; i++) {
        if (a->items[i] != b->items[i] && !same_content(a->items[i], b->items[i]))
            return false;
    }
    return true;
}

bool value_same(const Value *a, const Value *b)
{
    return type_equal(a->type, b->type) && same_content(a, b);
}

/* Whether the types could prove equal once each `any` in them is settled. */
static bool may_match(const Type *a, const Type *b)
{
    if (a->kind == TYPE_ANY || b->kind == TYPE_ANY)
        return true;
    if (a->kind != b->kind)
        return false;
    if (a == &type_open_object || b == &type_open_object)
        return true;
    if (a->element)
        return may_match(a->element, b->element);
    for (size_t i = 0; a->count == b->count && i < a->count; i++) {
        if (!text_equal(a->members[i].name, b->members[i].name) ||
            !may_match(a->members[i].type, b->members[i].type))
            return false;
    }
    return a->count == b->count;
}

static bool exceeds(const Number *lower, const Number *upper)
{
    return lower && upper && number_compare(*lower, *upper) > 0 && !number_equal(*lower, *upper);
}

/* Whether what is known about `unknown` rules out `known`. */
static bool rules_out(Arena *arena, const Value *unknown, const Value *known)
{
    const Refinement *facts = unknown->refinement;
    if (known->kind == VALUE_NULL)
        return facts->not_null;
    bool settled = !unknown->type->has_any && !known->unknown;
    if (!(settled ? type_equal : may_match)(unknown->type, known->type))
        return true;
    if (known->kind == VALUE_STRING)
        return facts->prefix && !text_starts(known->text, facts->prefix);
    Refinement actual = value_facts(arena, known);
    return exceeds(facts->lower, actual.upper) || exceeds(actual.lower, facts->upper);
}

static Answer equal(Arena *arena, const Value *a, const Value *b);

static Answer equal_items(Arena *arena, const Value *a, const Value *b)
{
    if (a->kind == VALUE_SET && (a->unknown || b->unknown))
        return ANSWER_UNKNOWN;
    Answer answer = same_outside(a, b) ? ANSWER_YES : ANSWER_NO;
    for (size_t i = 0; answer == ANSWER_YES && i < a->count; i++)
        answer = equal(arena, a->items[i], b->items[i]);
    return answer;
}

static Answer equal(Arena *arena, const Value *a, const Value *b)
{
    if (b->kind == VALUE_UNKNOWN && a->kind != VALUE_UNKNOWN)
        return equal(arena, b, a);
    if (a->kind == VALUE_UNKNOWN)
        return b->kind != VALUE_UNKNOWN && rules_out(arena, a, b) ? ANSWER_NO : ANSWER_UNKNOWN;
    if (a->kind == VALUE_NULL || b->kind == VALUE_NULL)
        return a->kind == b->kind ? ANSWER_YES : ANSWER_NO;
    if ((a->unknown && a->type->has_any) || (b->unknown && b->type->has_any))
        return may_match(a->type, b->type) ? ANSWER_UNKNOWN : ANSWER_NO;
    if (!type_equal(a->type, b->type))
        return ANSWER_NO;
    if (!a->unknown && !b->unknown)
        return same_content(a, b) ? ANSWER_YES : ANSWER_NO;
    return equal_items(arena, a, b);
}

const Value *value_equals(Arena *arena, const Value *a, const Value *b)
{
    Answer answer = equal(arena, a, b);
    const Value *result = value_bool(arena, answer == ANSWER_YES);
    if (answer == ANSWER_UNKNOWN) {
        const Unknown *why = unknown_stronger(a->unknown, b->unknown);
        result = value_not_null(arena, value_unknown(arena, &type_bool, why));
    }
    return value_mark(arena, result, a->has_sensitive || b->has_sensitive);
}

/*
 * Terraform orders a set of anything but primitives by a text form of each item, which is written
 * here as it writes it: strings in Go's quoting, numbers to ten digits.
 */

static bool is_printable(utf8proc_int32_t point)
{
    utf8proc_category_t category = utf8proc_category(point);
    return point == ' ' || (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_SO);
}

static void write_quoted(Buf *out, const char *text, size_t length)
{
    static const char escaped[] = "\a\b\f\n\r\t\v\"\\";
    buf_add_char(out, '"');
    for (size_t at = 0; at < length;) {
        utf8proc_int32_t point = 0;
        utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)text + at,
                                                 (utf8proc_ssize_t)(length - at), &point);
        size_t width = size > 0 ? (size_t)size : 1;
        const char *simple = text[at] ? strchr(escaped, text[at]) : NULL;
        if (simple)
            buf_printf(out, "\\%c", "abfnrtv\"\\"[simple - escaped]);
        else if (size > 0 && is_printable(point))
            buf_add_n(out, text + at, width);
        else if (width == 1)
            buf_printf(out, "\\x%02x", (unsigned char)text[at]);
        else
            buf_printf(out, point > 0xffff ? "\\U%08x" : "\\u%04x", (unsigned)point);
        at += width;
    }
    buf_add_char(out, '"');
}

/* An `exact` form has every digit, so that two known values of one type share it only if equal. */
static void write_form(Buf *out, const Value *value, bool exact)
{
    static const char *const brackets[] = {[VALUE_LIST] = "[]",
                                           [VALUE_SET] = "[]",
                                           [VALUE_TUPLE] = "<>",
                                           [VALUE_MAP] = "{}",
                                           [VALUE_OBJECT] = "<>"};
    if (value->kind == VALUE_NULL || value->kind == VALUE_UNKNOWN) {
        buf_add(out, value->unknown ? "?" : "~");
    } else if (value->kind == VALUE_BOOL) {
        buf_add(out, value->boolean ? "T" : "F");
    } else if (value->kind == VALUE_NUMBER && exact) {
        buf_add(out, number_identity(out->arena, value->number));
    } else if (value->kind == VALUE_NUMBER) {
        buf_printf(out, "%.10g", number_to_double(value->number));
    } else if (value->kind == VALUE_STRING) {
        write_quoted(out, value->text, value->length);
    } else {
        buf_add_char(out, brackets[value->kind][0]);
        for (size_t i = 0; i < value->count; i++) {
            if (value->kind == VALUE_MAP || (exact && value->keys)) {
                write_quoted(out, value->keys[i], strlen(value->keys[i]));
                buf_add_char(out, ':');
            }
            write_form(out, value->items[i], exact);
            buf_add_char(out, ';');
        }
        buf_add_char(out, brackets[value->kind][1]);
    }
}

static const char *exact_form(Arena *arena, const Value *value)
{
    Buf form = {.arena = arena};
    write_form(&form, value, true);
    return buf_text(&form);
}

bool value_index_add(ValueIndex *index, const Value *value)
{
    size_t before = index->forms.entries.count;
    map_put(index->arena, &index->forms, exact_form(index->arena, value), value);
    return index->forms.entries.count > before;
}

ValueIndex value_index_of(Arena *arena, const Value *sequence)
{
    ValueIndex index = {.arena = arena};
    for (size_t i = 0; i < sequence->count; i++)
        value_index_add(&index, sequence->items[i]);
    return index;
}

bool value_index_has(const ValueIndex *index, const Value *value)
{
    return map_has(&index->forms, exact_form(index->arena, value));
}

typedef struct SetItem {
    const Value *value;
    const char *form; /* NULL for a primitive */
    size_t position;
} SetItem;

static int compare_places(const SetItem *a, const SetItem *b)
{
    const Value *x = a->value;
    const Value *y = b->value;
    if (x->kind != y->kind) /* known values, then unknowns, then nulls */
        return x->kind > y->kind ? -1 : 1;
    if (a->form && b->form)
        return strcmp(a->form, b->form);
    if (x->kind == VALUE_NUMBER)
        return number_compare(x->number, y->number);
    if (x->kind == VALUE_STRING)
        return value_compare_strings(x, y);
    return x->boolean - y->boolean;
}

static int compare_set_items(const void *a, const void *b)
{
    const SetItem *x = a;
    const SetItem *y = b;
    int order = compare_places(x, y);
    return order ? order : (x->position > y->position) - (x->position < y->position);
}

/* Equal primitives are neighbours, but any number of other items can sort to one place. */
static bool is_repeat(ValueIndex *seen, const SetItem *previous, const SetItem *item)
{
    if (item->value->unknown)
        return false;
    if (item->form)
        return !value_index_add(seen, item->value);
    return previous && same_content(previous->value, item->value);
}

size_t values_sort_unique(const Value **items, size_t count)
{
    if (count < 2)
        return count;
    SCRATCH_ARENA(scratch);
    SetItem *sorted = ARENA_ARRAY(scratch, SetItem, count);
    for (size_t i = 0; i < count; i++) {
        Buf form = {.arena = scratch};
        if (items[i]->depth > 0)
            write_form(&form, items[i], false);
        sorted[i] = (SetItem){items[i], form.data, i};
    }
    vec_sort(sorted, count, sizeof *sorted, compare_set_items);

    ValueIndex seen = {.arena = scratch};
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (is_repeat(&seen, kept ? &sorted[kept - 1] : NULL, &sorted[i]))
            continue;
        items[kept] = sorted[i].value;
        sorted[kept++] = sorted[i];
    }
    return kept;
}
