/*
 * format.c: format() and formatlist().
 */
#include <ctype.h>
#include <string.h>

#include "lang/functions/bodies.h"
#include "lang/functions/format_verb.h"
#include "lang/functions/unicode.h"
#include "lang/value_json.h"

/* Past any budget, yet far from overflow. */
enum { LARGEST_COUNT = 2000000000 };

static size_t read_count(const char **at)
{
    uint64_t count = 0;
    for (; isdigit((unsigned char)**at); ++*at)
        count = count > LARGEST_COUNT ? count : count * 10 + (uint64_t)(**at - '0');
    return count > LARGEST_COUNT ? LARGEST_COUNT : (size_t)count;
}

/* Reads what follows a `%`: flags, width, precision, index and letter. NULL if malformed. */
static const char *read_verb(const char *at, Verb *verb)
{
    for (; *at && strchr("0#-+ ", *at); at++) {
        verb->zero |= *at == '0';
        verb->sharp |= *at == '#';
        verb->minus |= *at == '-';
        verb->plus |= *at == '+';
        verb->space |= *at == ' ';
    }
    verb->width = read_count(&at);
    if (*at == '.') {
        at++;
        verb->precision = (long)read_count(&at);
    }
    if (*at == '[') {
        if (*++at == '0')
            return NULL;
        verb->arg = read_count(&at);
        if (!verb->arg || *at++ != ']')
            return NULL;
    }
    verb->letter = *at;
    return isalpha((unsigned char)*at) ? at + 1 : NULL;
}

static void print_padded(Buf *out, const Verb *verb, Bytes text)
{
    size_t length = verb->width ? graphemes_count(text) : 0;
    size_t padding = verb->width > length ? verb->width - length : 0;
    char filler = verb->zero ? '0' : ' ';
    buf_repeat(out, filler, verb->minus ? 0 : padding);
    buf_add_n(out, text.data, text.length);
    buf_repeat(out, filler, verb->minus ? padding : 0);
}

/* The verbs v, s and q. */
static bool print_text(Call *call, Buf *out, const Verb *verb, const Value *value)
{
    Buf text = {.arena = call->arena};
    if (verb->letter != 'v' && verb->precision > 0) {
        size_t end =
            graphemes_skip((Bytes){value->text, value->length}, 0, (size_t)verb->precision);
        value = value_string_n(call->arena, value->text, end);
    }
    bool plain = verb->letter == 's' || (verb->letter == 'v' && !verb->sharp);
    if (plain && value->kind == VALUE_STRING) {
        buf_add_n(&text, value->text, value->length);
    } else if (plain && value->kind == VALUE_NUMBER) {
        verb_print_float(&text, &(Verb){'g', .precision = -1}, value->number);
    } else if (!value_write_json(&text, value)) {
        call_error(call, verb->arg, "infinity cannot be written as JSON");
        return false;
    }
    print_padded(out, verb, (Bytes){buf_text(&text), text.length});
    return true;
}

static const Value *convert_for(Call *call, const Verb *verb, const Value *value)
{
    if (verb->letter == 'v')
        return value;
    if (!strchr("tsqbdoxXeEfgG", verb->letter))
        return call_error(call, 0, "%%%c is not a verb", verb->letter);
    if (value->kind == VALUE_NULL)
        return call_error(call, verb->arg, "%%%c cannot print null", verb->letter);
    if (strchr("sq", verb->letter))
        return call_convert(call, verb->arg, value, &type_string);
    return call_convert(call, verb->arg, value, verb->letter == 't' ? &type_bool : &type_number);
}

static bool print_verb(Call *call, Buf *out, const Verb *verb, const Value *value)
{
    value = convert_for(call, verb, value);
    if (!value || !call_spend(call, value->weight + verb->width))
        return false;
    if (strchr("vsq", verb->letter))
        return print_text(call, out, verb, value);
    /* Working out a digit costs far more than storing it. */
    if (!call_spend_each(call, (size_t)(verb->precision + 1), 64))
        return false;
    if (verb->letter == 't') {
        buf_add(out, value->boolean ? "true" : "false");
    } else if (strchr("eEfgG", verb->letter)) {
        verb_print_float(out, verb, value->number);
    } else if (number_is_whole(value->number) && !number_is_infinite(value->number)) {
        verb_print_integer(out, verb, value->number);
    } else {
        call_error(call, verb->arg, "%%%c needs a whole number", verb->letter);
        return false;
    }
    return true;
}

/* `values` stands beside the call's arguments, so its first entry is not used. */
static const Value *format(Call *call, const Value *const *values)
{
    const char *at = call->args[0]->text;
    const char *end = at + call->args[0]->length;
    Buf out = {.arena = call->arena};
    size_t last = 0;
    size_t highest = 0;
    while (at < end) {
        if (*at != '%' || at[1] == '%') {
            buf_add_char(&out, *at);
            at += *at == '%' ? 2 : 1;
            continue;
        }
        Verb verb = {.precision = -1, .arg = last + 1};
        at = read_verb(at + 1, &verb);
        if (!at)
            return call_error(call, 0, "a %% starts no valid verb; write %%%% for the sign itself");
        if (verb.arg >= call->count)
            return call_error(call, 0, "there are more verbs than values");
        if (!print_verb(call, &out, &verb, values[verb.arg]))
            return NULL;
        last = verb.arg;
        highest = last > highest ? last : highest;
    }
    if (highest + 1 < call->count)
        return call_error(call, highest + 1, "no verb uses this value");
    return call_buf(call, &out);
}

static bool all_known(const Value *const *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (values[i]->unknown)
            return false;
    return true;
}

const Value *fn_format(Call *call)
{
    if (all_known(call->args, call->count))
        return format(call, call->args);
    /* The last character of a prefix could yet combine with what follows, unless it is one of
     * those that never do. */
    const char *text = call->args[0]->text;
    size_t length = strcspn(text, "%");
    if (length && !strchr("-_:;/\\,.(){}[]|?!~ \t@#$^&*+\"'", text[length - 1]))
        length = graphemes_skip(call_bytes(call, 0), 0, graphemes_count((Bytes){text, length}) - 1);
    Refinement facts = {true, length ? text_copy_n(call->arena, text, length) : NULL};
    return value_refine(call->arena, call_unknown(call, &type_string), facts);
}

const Value *fn_formatlist(Call *call)
{
    size_t rows = SIZE_MAX;
    for (size_t arg = 1; arg < call->count; arg++) {
        const Value *value = call->args[arg];
        bool may_be_list = type_is_sequence(value->type) || value->type->kind == TYPE_ANY;
        if ((value->kind == VALUE_UNKNOWN && may_be_list) ||
            (value->kind == VALUE_SET && value->unknown && value->count > 1))
            return call_unknown(call, &type_string_list);
        if (!value_is_sequence(value))
            continue;
        if (rows != SIZE_MAX && rows != value->count)
            return call_error(call, arg, "the list has %zu elements and an earlier one has %zu",
                              value->count, rows);
        rows = value->count;
    }
    rows = rows == SIZE_MAX ? 1 : rows;
    const Value **items = ARENA_ARRAY(call->arena, const Value *, rows);
    const Value **values = ARENA_ARRAY(call->arena, const Value *, call->count);
    for (size_t row = 0; row < rows; row++) {
        for (size_t arg = 0; arg < call->count; arg++) {
            const Value *value = call->args[arg];
            values[arg] = value_is_sequence(value) ? value->items[row] : value;
        }
        if (!call_spend(call, call->args[0]->length + sizeof(Value)))
            return NULL;
        items[row] = all_known(values, call->count) ? format(call, values)
                                                    : call_unknown(call, &type_string);
        if (!items[row])
            return NULL;
    }
    return value_list(call->arena, &type_string, items, rows);
}
