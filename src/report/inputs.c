#include "report/inputs.h"

#include "base/json.h"
#include "lang/print.h"
#include "lang/value_json.h"

static void print_input(Buf *out, const Style *style, const char *name, const Value *value,
                        const char *remark, bool reveal)
{
    Buf text = {.arena = out->arena};
    print_value(&text, value,
                (PrintStyle){.multiline = true, .indent = 2, .show_sensitive = reveal});
    buf_printf(out, "  %s = %s", text_printable(out->arena, name, false),
               text_printable(out->arena, buf_text(&text), true));
    if (remark)
        style_paint(out, style, COLOR_DIM, " # %s", text_printable(out->arena, remark, false));
    buf_add_char(out, '\n');
}

static const char *unknown_remark(Arena *arena, const Unknown *unknown)
{
    if (!unknown || unknown->cause != UNKNOWN_MISSING || !unknown->address)
        return NULL;
    return text_format(arena, "needs %s", unknown->address);
}

static void print_call(Buf *out, const Style *style, const CallInputs *inputs, bool reveal)
{
    const Call *call = inputs->call;
    const Bound *bound = inputs->bound;
    style_paint(out, style, COLOR_BOLD, "%s", text_printable(out->arena, call->address, false));
    buf_printf(out, " (%s, %s)\n", text_printable(out->arena, call->variant, false),
               bound ? bound->own->name : "no known release");
    for (size_t i = 0; i < call->argument_count; i++) {
        const Argument *argument = &call->arguments[i];
        print_input(out, style, argument->name, argument->value,
                    unknown_remark(out->arena, argument->value->unknown), reveal);
    }
    for (size_t i = 0; bound && i < bound->input_count; i++) {
        if (bound->inputs[i].pinned)
            print_input(out, style, bound->inputs[i].name, bound->inputs[i].value,
                        text_format(out->arena, "implied by release %s", bound->own->name), reveal);
    }
}

const char *inputs_text(Arena *arena, const Style *style, const CallInputs *calls, size_t count,
                        bool reveal)
{
    Buf out = {.arena = arena};
    for (size_t i = 0; i < count; i++) {
        buf_add(&out, i ? "\n" : "");
        print_call(&out, style, &calls[i], reveal);
    }
    return count ? buf_text(&out) : "No call of the GKE module here.\n";
}

static json_t *shown(Arena *arena, const Value *value, bool reveal)
{
    if (reveal || !value->has_sensitive)
        return value_to_json(arena, value);
    if (value->sensitive)
        return json_new_text(arena, "(sensitive value)");
    json_t *json = value_is_mapping(value) ? json_new_object(arena) : json_new_array(arena);
    for (size_t i = 0; i < value->count; i++) {
        if (value_is_mapping(value))
            json_object_set(json, value->keys[i], shown(arena, value->items[i], reveal));
        else
            json_array_append(json, shown(arena, value->items[i], reveal));
    }
    return json;
}

static json_t *call_json(Arena *arena, const CallInputs *inputs, bool reveal)
{
    const Call *call = inputs->call;
    const Bound *bound = inputs->bound;
    json_t *given = json_new_object(arena);
    json_t *effective = json_new_object(arena);
    Strings unknown = {0};
    for (size_t i = 0; i < call->argument_count; i++) {
        const Argument *argument = &call->arguments[i];
        if (argument->value->unknown)
            VEC_PUSH(arena, &unknown, argument->name);
        else
            json_object_set(given, argument->name, shown(arena, argument->value, reveal));
    }
    for (size_t i = 0; bound && i < bound->input_count; i++) {
        const Setting *input = &bound->inputs[i];
        if (!input->value->unknown)
            json_object_set(effective, input->name, shown(arena, input->value, reveal));
    }
    return json_build(arena, "{s:O, s:s?, s:O, s:O, s:O}", "variant",
                      json_new_text(arena, call->variant), "version",
                      bound ? bound->own->name : NULL, "given", given, "effective", effective,
                      "unknown", json_new_strings(arena, &unknown));
}

const char *inputs_json(Arena *arena, const CallInputs *calls, size_t count, bool reveal)
{
    json_t *document = json_new_object(arena);
    for (size_t i = 0; i < count; i++)
        json_object_set(document, calls[i].call->address, call_json(arena, &calls[i], reveal));
    /* Fifteen digits show 0.1 as it was written. */
    return text_format(arena, "%s\n",
                       json_print(arena, document, JSON_INDENT(2) | JSON_REAL_PRECISION(15)));
}
