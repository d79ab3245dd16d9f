/*
 * yaml_decode.c: yamldecode(), which reads one document with its anchors and merge keys.
 */
#include <yaml.h>

#include "lang/convert.h"
#include "lang/functions/bodies.h"
#include "lang/functions/yaml_scalar.h"

typedef struct YamlReader {
    Call *call;
    yaml_parser_t parser;
    yaml_event_t event; /* the latest; the next one frees its texts */
    Map anchors;        /* NULL for one that is still being defined */
} YamlReader;

static const Value *read_node(YamlReader *reader);

static const Value *refuse(YamlReader *reader, const char *problem)
{
    return call_error(reader->call, 0, "line %zu of the YAML %s", reader->event.start_mark.line + 1,
                      problem);
}

static bool advance(YamlReader *reader)
{
    yaml_event_delete(&reader->event);
    if (yaml_parser_parse(&reader->parser, &reader->event))
        return call_spend(reader->call, 2 * sizeof(Value));
    call_error(reader->call, 0, "line %zu of the YAML is malformed: %s",
               reader->parser.problem_mark.line + 1, reader->parser.problem);
    return false;
}

static const Value *read_scalar(YamlReader *reader)
{
    const yaml_event_t *event = &reader->event;
    Bytes text = {(const char *)event->data.scalar.value, event->data.scalar.length};
    bool quoted = event->data.scalar.style != YAML_PLAIN_SCALAR_STYLE;
    const Value *value =
        yaml_scalar_value(reader->call->arena, text, (const char *)event->data.scalar.tag, quoted);
    return value ? value : refuse(reader, "has a tag or a value that Terraform cannot hold");
}

static const Value *read_sequence(YamlReader *reader)
{
    ValueVec items = {0};
    while (advance(reader)) {
        if (reader->event.type == YAML_SEQUENCE_END_EVENT)
            return value_tuple(reader->call->arena, items.items, items.count);
        const Value *item = read_node(reader);
        if (!item)
            return NULL;
        VEC_PUSH(reader->call->arena, &items, item);
    }
    return NULL;
}

/* The value of a `<<` key. Terraform takes one mapping, where YAML also allows a list of them. */
static bool merge_into(YamlReader *reader, const Value *value, EntryVec *entries)
{
    if (!value_is_mapping(value)) {
        refuse(reader, "merges something that is not a mapping");
        return false;
    }
    for (size_t i = 0; i < value->count; i++)
        VEC_PUSH(reader->call->arena, entries, value_entry(value, i));
    return call_spend_each(reader->call, value->count, sizeof(ValueEntry));
}

static const Value *read_mapping(YamlReader *reader)
{
    Arena *arena = reader->call->arena;
    EntryVec entries = {0};
    while (advance(reader)) {
        if (reader->event.type == YAML_MAPPING_END_EVENT)
            return value_object(arena, entries.items, entries.count);
        if (reader->event.type != YAML_SCALAR_EVENT)
            return refuse(reader, "has a key that is not a string");
        const Value *key = read_scalar(reader);
        if (key && key->kind == VALUE_NULL)
            return refuse(reader, "has a null key");
        const Value *value = key && advance(reader) ? read_node(reader) : NULL;
        if (!value)
            return NULL;
        const char *name = value_convert(arena, key, &type_string, NULL)->text;
        if (!text_equal(name, "<<"))
            VEC_PUSH(arena, &entries, (ValueEntry){name, value, reader->call->range});
        else if (!merge_into(reader, value, &entries))
            return NULL;
    }
    return NULL;
}

static const Value *read_collection(YamlReader *reader)
{
    Call *call = reader->call;
    bool mapping = reader->event.type == YAML_MAPPING_START_EVENT;
    const char *tag = (const char *)(mapping ? reader->event.data.mapping_start.tag
                                             : reader->event.data.sequence_start.tag);
    if (tag && !text_equal(tag, mapping ? YAML_MAP_TAG : YAML_SEQ_TAG))
        return refuse(reader, "has a tag that Terraform does not know");
    if (!budget_enter(call->host->budget, call->host->diags, call->range))
        return NULL;
    const Value *value = mapping ? read_mapping(reader) : read_sequence(reader);
    budget_leave(call->host->budget);
    return value && budget_admit(call->host->budget, call->host->diags, call->range, value) ? value
                                                                                            : NULL;
}

static const char *anchor_of(const yaml_event_t *event)
{
    switch (event->type) {
    case YAML_ALIAS_EVENT:
        return (const char *)event->data.alias.anchor;
    case YAML_SCALAR_EVENT:
        return (const char *)event->data.scalar.anchor;
    case YAML_MAPPING_START_EVENT:
        return (const char *)event->data.mapping_start.anchor;
    default:
        return (const char *)event->data.sequence_start.anchor;
    }
}

/* Reads the node that the latest event starts. */
static const Value *read_node(YamlReader *reader)
{
    Arena *arena = reader->call->arena;
    const char *anchor = text_copy(arena, anchor_of(&reader->event));
    if (reader->event.type == YAML_ALIAS_EVENT) {
        const Value *value = map_get(&reader->anchors, anchor);
        return value ? value : refuse(reader, "refers to an anchor that is not yet defined");
    }
    if (anchor)
        map_put(arena, &reader->anchors, anchor, NULL);
    const Value *value =
        reader->event.type == YAML_SCALAR_EVENT ? read_scalar(reader) : read_collection(reader);
    value = value ? value_at(arena, value, reader->call->range) : NULL;
    if (anchor)
        map_put(arena, &reader->anchors, anchor, value);
    return value;
}

/* Passes an event that can be nothing else, and reads the one after it. */
static bool advance_twice(YamlReader *reader)
{
    bool passed = advance(reader);
    return passed && advance(reader);
}

static const Value *read_stream(YamlReader *reader)
{
    if (!advance_twice(reader))
        return NULL;
    if (reader->event.type != YAML_DOCUMENT_START_EVENT)
        return call_error(reader->call, 0, "the YAML holds no document");
    const Value *value = advance(reader) ? read_node(reader) : NULL;
    if (!value || !advance_twice(reader))
        return NULL;
    if (reader->event.type != YAML_STREAM_END_EVENT)
        return refuse(reader, "starts a second document");
    return value;
}

const Value *fn_yamldecode(Call *call)
{
    YamlReader reader = {call};
    if (!yaml_parser_initialize(&reader.parser))
        arena_exhausted();
    yaml_parser_set_input_string(&reader.parser, (const unsigned char *)call->args[0]->text,
                                 call->args[0]->length);
    const Value *value = read_stream(&reader);
    yaml_event_delete(&reader.event);
    yaml_parser_delete(&reader.parser);
    return value;
}
