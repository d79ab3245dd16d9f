#include "lang/functions/call.h"

#include <string.h>

#include "lang/convert.h"
#include "lang/print.h"

/* Reading a byte costs far less than keeping one. */
enum { BYTES_READ_PER_COST = 16, LONGEST_QUOTE = 80 };

const Value *call_error(Call *call, size_t arg, const char *format, ...)
{
    Buf problem = {.arena = call->arena};
    va_list arguments;
    va_start(arguments, format);
    buf_vprintf(&problem, format, arguments);
    va_end(arguments);

    const char *name = call->function->name;
    if (arg < call->count)
        diag_error(call->host->diags, call->ranges[arg], "function-argument",
                   "Invalid function argument", "In argument %zu of %s(), %s.", arg + 1, name,
                   buf_text(&problem));
    else
        diag_error(call->host->diags, call->range, "function-call", "Error in function call",
                   "In this call to %s(), %s.", name, buf_text(&problem));
    return NULL;
}

const char *call_quote(const Call *call, size_t arg)
{
    if (call->sensitive || call->args[arg]->has_sensitive)
        return "the sensitive value";
    if (call->args[arg]->length > LONGEST_QUOTE)
        return "the text";
    return value_to_hcl(call->arena, call->args[arg]);
}

bool call_is_variant(const Call *call, const char *variant)
{
    return text_equal(call->function->variant, variant);
}

bool call_spend(Call *call, size_t cost)
{
    return budget_spend(call->host->budget, call->host->diags, call->range, cost);
}

bool call_spend_each(Call *call, size_t count, size_t size)
{
    const size_t most = SIZE_MAX / 4;
    return call_spend(call, size && count > most / size ? most : count * size);
}

bool call_int(Call *call, size_t arg, int64_t *number)
{
    if (value_to_int(call->args[arg], number))
        return true;
    call_error(call, arg, "a whole number that fits in 64 bits is required");
    return false;
}

Bytes call_bytes(const Call *call, size_t arg)
{
    return (Bytes){call->args[arg]->text, call->args[arg]->length};
}

const Value *call_convert(Call *call, size_t arg, const Value *value, const Type *type)
{
    ConvertError error = {0};
    const Value *converted = value_convert(call->arena, value, type, &error);
    return converted ? converted : call_error(call, arg, "%s", error.message);
}

const Value *call_wrong_type(Call *call, size_t arg, const char *wanted)
{
    return call_error(call, arg, "%s is required, not %s", wanted,
                      type_name(call->arena, call->args[arg]->type));
}

const Value *call_string(const Call *call, Bytes text)
{
    return value_at(call->arena, value_string_n(call->arena, text.data, text.length), call->range);
}

const Value *call_text(const Call *call, const char *text)
{
    return call_string(call, bytes_of(text));
}

const Value *call_buf(const Call *call, const Buf *buf)
{
    return call_string(call, (Bytes){buf_text(buf), buf->length});
}

const Value *call_unknown(const Call *call, const Type *type)
{
    const Unknown *why = NULL;
    for (size_t i = 0; i < call->count; i++)
        why = unknown_stronger(why, call->args[i]->unknown);
    const Value *result = value_unknown(call->arena, type, why);
    return type->kind == TYPE_ANY ? result : value_not_null(call->arena, result);
}

static const Parameter *parameter_for(const Function *function, size_t arg)
{
    size_t index = arg < MAX_PARAMETERS ? arg : MAX_PARAMETERS - 1;
    while (index && !function->parameters[index].type)
        index--;
    return &function->parameters[index];
}

static bool check_count(Call *call)
{
    unsigned min = call->function->min_args;
    unsigned max = call->function->max_args;
    if (call->count >= min && (max == UNLIMITED || call->count <= max))
        return true;
    bool few = call->count < min;
    const char *bound = few ? "at least " : "at most ";
    Range parenthesis = {call->range.source, call->range.end - 1, call->range.end};
    diag_error(call->host->diags, few ? parenthesis : call->ranges[max], "function-call",
               few ? "Not enough function arguments" : "Too many function arguments",
               "%s() takes %s%u argument%s, and this call has %zu.", call->function->name,
               min == max ? "" : bound, few ? min : max, text_plural(few ? min : max), call->count);
    return false;
}

/* Gives the argument the form that its parameter promises the body. */
static const Value *prepare(Call *call, size_t arg, const Value *value)
{
    const Parameter *parameter = parameter_for(call->function, arg);
    bool shallow = parameter->takes & (TAKES_MARKS | TAKES_INNER_MARKS);
    if (!call_spend(call, shallow ? 1 : value->weight / BYTES_READ_PER_COST))
        return NULL;
    if (value->kind == VALUE_NULL && !(parameter->takes & TAKES_NULL))
        return call_error(call, arg, "the value must not be null");
    if (!(parameter->takes & TAKES_OPEN))
        value = value_closed(call->arena, value);
    if (parameter->type->kind != TYPE_ANY)
        value = call_convert(call, arg, value, parameter->type);
    if (!value || !value->has_sensitive || parameter->takes & TAKES_MARKS)
        return value;
    call->sensitive |= !shallow || value->sensitive;
    return shallow ? value_unmark(call->arena, value) : value_unmark_deep(call->arena, value);
}

static bool too_unknown(const Call *call, size_t arg)
{
    const Value *value = call->args[arg];
    unsigned needs = value->kind == VALUE_UNKNOWN ? TAKES_UNKNOWN : TAKES_PARTLY_UNKNOWN;
    return value->unknown && (parameter_for(call->function, arg)->takes & needs) != needs;
}

/* Replaces an unknown whose type lists its items. Returns its cause, or NULL if it is no such. */
static const Unknown *spell_out(Call *call, size_t arg)
{
    const Value *value = call->args[arg];
    const Type *type = value->type;
    if (value->kind != VALUE_UNKNOWN ||
        !(parameter_for(call->function, arg)->takes & TAKES_SHAPE) ||
        (type->kind != TYPE_TUPLE && type->kind != TYPE_OBJECT) || type == &type_open_object)
        return NULL;
    const Value **items = ARENA_ARRAY(call->arena, const Value *, type->count);
    ValueEntry *entries = ARENA_ARRAY(call->arena, ValueEntry, type->count);
    for (size_t i = 0; i < type->count; i++) {
        items[i] = value_unknown(call->arena, type->members[i].type, value->unknown);
        entries[i] = (ValueEntry){type->members[i].name, items[i]};
    }
    call->args[arg] = type->kind == TYPE_TUPLE ? value_tuple(call->arena, items, type->count)
                                               : value_object(call->arena, entries, type->count);
    return value->unknown;
}

static const Value *run_body(Call *call)
{
    const Unknown *shaped = NULL;
    for (size_t i = 0; i < call->count; i++)
        shaped = unknown_stronger(shaped, spell_out(call, i));
    const Value *result = call->function->body(call);
    if (!result || !shaped || result->kind == VALUE_UNKNOWN)
        return result;
    const Value *unknown = value_unknown(call->arena, result->type, shaped);
    return result->count ? value_not_null(call->arena, unknown) : unknown;
}

static const Value *run(Call *call, const Value *const *args)
{
    const Function *function = call->function;
    if (function->reads_files && call->host->inside == TEMPLATE_STRING)
        return call_error(call, WHOLE_CALL,
                          "files cannot be read from a templatestring() template; pass the result "
                          "in as a variable");
    if (!check_count(call))
        return NULL;
    bool ok = true;
    for (size_t i = 0; i < call->count; i++) {
        bool failed = args[i]->kind == VALUE_UNKNOWN && args[i]->unknown->cause == UNKNOWN_FAILED;
        call->args[i] = failed ? NULL : prepare(call, i, args[i]);
        ok = ok && call->args[i];
    }
    if (!ok)
        return NULL;
    for (size_t i = 0; i < call->count; i++)
        if (too_unknown(call, i))
            return call_unknown(call, function->returns ? function->returns : &type_any);
    return run_body(call);
}

const Value *function_call(const FunctionHost *host, const Function *function,
                           const Value *const *args, const Range *ranges, size_t count, Range range)
{
    Arena *arena = host->arena;
    Call call = {host,   arena, function, ARENA_ARRAY(arena, const Value *, count),
                 ranges, count, range};
    size_t used = arena_used(arena);
    const Value *result = run(&call, args);
    if (!result || !call_spend(&call, arena_used(arena) - used) ||
        !budget_admit(host->budget, host->diags, range, result))
        return value_at(arena, value_failed(arena, &type_any), range);
    result = value_mark(arena, result, call.sensitive);
    return result->range.source ? result : value_at(arena, result, range);
}
