/*
 * regex.c: regex(), regexall() and replace(), with Go's rules for successive matches.
 */
#include <ctype.h>
#include <pcre2.h>
#include <string.h>

#include "lang/functions/bodies.h"
#include "lang/functions/regex_syntax.h"
#include "lang/functions/unicode.h"

/* Go never backtracks, so it needs no such limits. */
enum {
    QUICK_STEPS = 100000,
    MOST_STEPS = 20000000,
    DFA_WORKSPACE = 4096,
    MATCH_HEAP_KIB = 128 * 1024,
    COMPILE_COST = 2048
};

typedef struct Matcher {
    Call *call;
    Strings names;
    pcre2_code *code;
    pcre2_match_context *context;
    pcre2_match_data *data;
    Bytes text;
    size_t from;     /* where the next search starts */
    size_t last_end; /* of the latest match; SIZE_MAX before the first */
    bool failed;
} Matcher;

static void matcher_free(Matcher *matcher)
{
    pcre2_match_data_free(matcher->data);
    pcre2_match_context_free(matcher->context);
    pcre2_code_free(matcher->code);
}

#define MATCHER(name, call) __attribute__((cleanup(matcher_free))) Matcher name = {call}

static int refuse_late_empty_round(pcre2_callout_block *block, void *unused)
{
    (void)unused;
    const PCRE2_SIZE *round = block->offset_vector + 2 * (size_t)block->capture_last;
    return round[0] == round[1] && round[0] != round[-1];
}

static bool compile(Matcher *matcher, size_t arg, Bytes pattern)
{
    Call *call = matcher->call;
    if (!call_spend(call, COMPILE_COST + pattern.length * 16))
        return false;
    RegexSyntax syntax = regex_translate(call->arena, pattern);
    PCRE2_UCHAR message[128];
    if (!syntax.problem) {
        int error = 0;
        PCRE2_SIZE offset = 0;
        matcher->code = pcre2_compile((PCRE2_SPTR)syntax.pattern, PCRE2_ZERO_TERMINATED,
                                      PCRE2_UTF | PCRE2_DOLLAR_ENDONLY | PCRE2_ALT_CIRCUMFLEX,
                                      &error, &offset, NULL);
        pcre2_get_error_message(error, message, sizeof message);
    }
    if (!matcher->code) {
        call_error(call, arg, "the pattern is not valid: %s",
                   syntax.problem ? syntax.problem : (const char *)message);
        return false;
    }
    matcher->names = syntax.names;
    matcher->last_end = SIZE_MAX;
    matcher->data = pcre2_match_data_create_from_pattern(matcher->code, NULL);
    matcher->context = pcre2_match_context_create(NULL);
    if (!matcher->data || !matcher->context)
        arena_exhausted();
    pcre2_set_callout(matcher->context, refuse_late_empty_round, NULL);

    pcre2_set_heap_limit(matcher->context, MATCH_HEAP_KIB);
    return true;
}

/* The user's group `number` of the latest match; no data if it took no part. */
static Bytes group(const Matcher *matcher, size_t number)
{
    const PCRE2_SIZE *span = pcre2_get_ovector_pointer(matcher->data) + 4 * number;
    return span[0] == PCRE2_UNSET ? (Bytes){0} : bytes_slice(matcher->text, span[0], span[1]);
}

/* A pattern such as ^(a+)+$ backtracks for ever where it cannot match, which an automaton sees. */
static int search(const Matcher *matcher)
{
    PCRE2_SPTR text = (PCRE2_SPTR)matcher->text.data;
    size_t length = matcher->text.length;
    uint32_t options = matcher->from ? PCRE2_NO_UTF_CHECK : 0;
    pcre2_set_match_limit(matcher->context, QUICK_STEPS);
    int status = pcre2_match(matcher->code, text, length, matcher->from, options, matcher->data,
                             matcher->context);
    if (status != PCRE2_ERROR_MATCHLIMIT || !call_spend(matcher->call, (size_t)10 * QUICK_STEPS))
        return status;
    int *workspace = ARENA_ARRAY(matcher->call->arena, int, DFA_WORKSPACE);
    if (pcre2_dfa_match(matcher->code, text, length, matcher->from, options | PCRE2_DFA_SHORTEST,
                        matcher->data, NULL, workspace, DFA_WORKSPACE) == PCRE2_ERROR_NOMATCH)
        return PCRE2_ERROR_NOMATCH;
    pcre2_set_match_limit(matcher->context, MOST_STEPS);
    return pcre2_match(matcher->code, text, length, matcher->from, options, matcher->data,
                       matcher->context);
}

/* An empty match that touches the match before it does not count. */
static bool next_match(Matcher *matcher)
{
    Bytes text = matcher->text;
    while (matcher->from <= text.length) {
        int status = search(matcher);
        if (status == PCRE2_ERROR_NOMATCH)
            return false;
        /* Giving up ends the evaluation: can() must not take it for "no match". */
        size_t values = status < 0 ? SIZE_MAX : matcher->names.count + 1;
        matcher->failed = !call_spend_each(matcher->call, values, sizeof(Value));
        if (matcher->failed)
            return false;
        const PCRE2_SIZE *span = pcre2_get_ovector_pointer(matcher->data);
        bool empty = span[0] == span[1];
        bool touches = empty && span[0] == matcher->last_end;
        int32_t code = 0;
        matcher->from = matcher->last_end = span[1];
        if (empty)
            matcher->from = span[1] < text.length ? unicode_next(text, span[1], &code) : SIZE_MAX;
        if (!touches)
            return true;
    }
    return false;
}

/* A string, or a tuple or object of the groups. Before any match it only shows the type. */
static const Value *match_value(const Matcher *matcher)
{
    Call *call = matcher->call;
    size_t count = matcher->names.count;
    bool matched = matcher->last_end != SIZE_MAX;
    if (!count)
        return call_string(call, matched ? group(matcher, 0) : bytes_of(""));
    const Value **items = ARENA_ARRAY(call->arena, const Value *, count);
    EntryVec entries = {0};
    for (size_t i = 0; i < count; i++) {
        Bytes text = matched ? group(matcher, i + 1) : (Bytes){0};
        items[i] = text.data ? call_string(call, text) : value_null(call->arena, &type_string);
        if (matcher->names.items[i])
            VEC_PUSH(call->arena, &entries, (ValueEntry){matcher->names.items[i], items[i]});
    }
    if (!entries.count)
        return value_tuple(call->arena, items, count);
    if (entries.count == count)
        return value_object(call->arena, entries.items, count);
    return call_error(call, 0, "either all groups must have names, or none");
}

/* Readies regex() or regexall(), and returns the type of one match. */
static const Type *prepare(Matcher *matcher)
{
    matcher->text = call_bytes(matcher->call, 1);
    const Value *shape =
        compile(matcher, 0, call_bytes(matcher->call, 0)) ? match_value(matcher) : NULL;
    return shape ? shape->type : NULL;
}

const Value *fn_regex(Call *call)
{
    MATCHER(matcher, call);
    const Type *type = prepare(&matcher);
    if (!type)
        return NULL;
    if (call->args[1]->unknown)
        return call_unknown(call, type);
    if (next_match(&matcher))
        return match_value(&matcher);
    return matcher.failed
               ? NULL
               : call_error(call, 1, "the pattern matches no part of %s", call_quote(call, 1));
}

const Value *fn_regexall(Call *call)
{
    MATCHER(matcher, call);
    const Type *type = prepare(&matcher);
    if (!type)
        return NULL;
    if (call->args[1]->unknown)
        return call_unknown(call, type_list(call->arena, type));
    ValueVec matches = {0};
    while (next_match(&matcher))
        VEC_PUSH(call->arena, &matches, match_value(&matcher));
    return matcher.failed ? NULL : value_list(call->arena, type, matches.items, matches.count);
}

/* The group with this number or name; nothing if there is none. */
static Bytes named_group(const Matcher *matcher, const char *name)
{
    int64_t number = 0;
    if (isdigit((unsigned char)*name) && (*name != '0' || !name[1]) && text_to_int(name, &number))
        return (uint64_t)number <= matcher->names.count ? group(matcher, (size_t)number)
                                                        : (Bytes){0};
    for (size_t i = 0; i < matcher->names.count; i++)
        if (text_equal(matcher->names.items[i], name) && group(matcher, i + 1).data)
            return group(matcher, i + 1);
    return (Bytes){0};
}

/* Appends the replacement, with $name and ${name} filled in. A stray $ stays as it is. */
static bool expand(Buf *out, const Matcher *matcher, Bytes replacement)
{
    const char *end = replacement.data + replacement.length;
    for (const char *at = replacement.data; at < end;) {
        Bytes piece = {at++, 1};
        if (*piece.data == '$') {
            size_t braces = *at == '{';
            size_t length = 0;
            while (isalnum((unsigned char)at[braces + length]) || at[braces + length] == '_')
                length++;
            if (length && (!braces || at[1 + length] == '}')) {
                piece = named_group(matcher, text_copy_n(out->arena, at + braces, length));
                at += length + 2 * braces;
            } else {
                at += *at == '$';
            }
        }
        if (!call_spend(matcher->call, piece.length + 1))
            return false;
        if (piece.length)
            buf_add_n(out, piece.data, piece.length);
    }
    return true;
}

static const Value *replace_pattern(Call *call, Bytes pattern)
{
    MATCHER(matcher, call);
    Bytes text = matcher.text = call_bytes(call, 0);
    if (!compile(&matcher, 1, pattern))
        return NULL;
    Buf out = {.arena = call->arena};
    size_t copied = 0;
    while (next_match(&matcher)) {
        buf_add_n(&out, text.data + copied, (size_t)(group(&matcher, 0).data - text.data) - copied);
        if (!expand(&out, &matcher, call_bytes(call, 2)))
            return NULL;
        copied = matcher.last_end;
    }
    buf_add_n(&out, text.data + copied, text.length - copied);
    return matcher.failed ? NULL : call_buf(call, &out);
}

const Value *fn_replace(Call *call)
{
    Bytes text = call_bytes(call, 0);
    Bytes old = call_bytes(call, 1);
    Bytes new = call_bytes(call, 2);
    if (old.length > 1 && old.data[0] == '/' && old.data[old.length - 1] == '/')
        return replace_pattern(call, bytes_slice(old, 1, old.length - 1));
    Buf out = {.arena = call->arena};
    size_t copied = 0;
    for (size_t found = bytes_find(text, 0, old); found != SIZE_MAX;) {
        if (!call_spend(call, new.length + 1))
            return NULL;
        buf_add_n(&out, text.data + copied, found - copied);
        buf_add_n(&out, new.data, new.length);
        copied = found + old.length;
        int32_t code = 0;
        if (old.length)
            found = bytes_find(text, copied, old);
        else
            found = found < text.length ? unicode_next(text, found, &code) : SIZE_MAX;
    }
    buf_add_n(&out, text.data + copied, text.length - copied);
    return call_buf(call, &out);
}
