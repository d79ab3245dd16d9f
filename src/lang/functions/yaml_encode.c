/*
 * yaml_encode.c: yamlencode(), which writes block style and quotes every string.
 */
#include <string.h>
#include <yaml.h>

#include "lang/functions/bodies.h"

static int write_to_buf(void *buf, unsigned char *bytes, size_t length)
{
    buf_add_n(buf, (const char *)bytes, length);
    return 1;
}

static bool emit_scalar(yaml_emitter_t *emitter, Bytes text, bool string)
{
    yaml_scalar_style_t style = YAML_PLAIN_SCALAR_STYLE;
    if (string)
        style = memchr(text.data, '\n', text.length) ? YAML_LITERAL_SCALAR_STYLE
                                                     : YAML_DOUBLE_QUOTED_SCALAR_STYLE;
    yaml_event_t event;
    return yaml_scalar_event_initialize(&event, NULL, NULL, (const yaml_char_t *)text.data,
                                        (int)text.length, 1, 1, style) &&
           yaml_emitter_emit(emitter, &event);
}

static bool emit(Arena *arena, yaml_emitter_t *emitter, const Value *value)
{
    if (value->kind == VALUE_NULL)
        return emit_scalar(emitter, bytes_of("null"), false);
    if (value->kind == VALUE_BOOL)
        return emit_scalar(emitter, bytes_of(value->boolean ? "true" : "false"), false);
    if (value->kind == VALUE_NUMBER)
        return emit_scalar(emitter, bytes_of(number_text(arena, value->number)), false);
    if (value->kind == VALUE_STRING)
        return emit_scalar(emitter, (Bytes){value->text, value->length}, true);

    yaml_event_t event;
    bool mapping = value_is_mapping(value);
    if (mapping)
        yaml_mapping_start_event_initialize(&event, NULL, NULL, 1, YAML_BLOCK_MAPPING_STYLE);
    else
        yaml_sequence_start_event_initialize(&event, NULL, NULL, 1, YAML_BLOCK_SEQUENCE_STYLE);
    bool ok = yaml_emitter_emit(emitter, &event);
    for (size_t i = 0; ok && i < value->count; i++)
        ok = (!mapping || emit_scalar(emitter, bytes_of(value->keys[i]), true)) &&
             emit(arena, emitter, value->items[i]);
    (mapping ? yaml_mapping_end_event_initialize : yaml_sequence_end_event_initialize)(&event);
    return ok && yaml_emitter_emit(emitter, &event);
}

const Value *fn_yamlencode(Call *call)
{
    const Value *value = call->args[0];
    if (!call_spend_each(call, value->weight, 1 + value->depth / 4))
        return NULL;
    Buf out = {.arena = call->arena};
    yaml_emitter_t emitter;
    yaml_event_t event;
    if (!yaml_emitter_initialize(&emitter))
        arena_exhausted();
    yaml_emitter_set_output(&emitter, write_to_buf, &out);
    yaml_emitter_set_unicode(&emitter, 1);
    /* Terraform ends the document with "..." after a plain scalar, and nowhere else. */
    bool plain =
        value->kind == VALUE_NULL || value->kind == VALUE_BOOL || value->kind == VALUE_NUMBER;
    bool ok = yaml_stream_start_event_initialize(&event, YAML_UTF8_ENCODING) &&
              yaml_emitter_emit(&emitter, &event) &&
              yaml_document_start_event_initialize(&event, NULL, NULL, NULL, 1) &&
              yaml_emitter_emit(&emitter, &event) && emit(call->arena, &emitter, value) &&
              yaml_document_end_event_initialize(&event, !plain) &&
              yaml_emitter_emit(&emitter, &event);
    yaml_emitter_delete(&emitter);
    return ok ? call_buf(call, &out) : call_error(call, 0, "the value cannot be written as YAML");
}
