/* Parsed JSON read as blocks and arguments, or as plain data. */
#include <string.h>

#include "lang/syntax/body_builder.h"
#include "lang/syntax/parse.h"

typedef struct Reader {
    Arena *arena;
    Diags *diags;
} Reader;

typedef VEC(const ExprPair *) Pairs;

static Body *read_body(const Reader *reader, const Expr *json, const BlockShape *shapes);

static bool is_null(const Expr *json)
{
    return json->kind == EXPR_LITERAL && json->value->kind == VALUE_NULL;
}

/* The members of an object, or of each object in an array. */
static Pairs members(const Reader *reader, const Expr *json, BodyBuilder *builder)
{
    Pairs pairs = {0};
    bool several = json->kind == EXPR_TUPLE;
    for (size_t i = 0; i < (several ? json->count : 1); i++) {
        const Expr *object = several ? json->items[i] : json;
        if (object->kind == EXPR_OBJECT) {
            for (size_t j = 0; j < object->count; j++)
                VEC_PUSH(reader->arena, &pairs, &object->pairs[j]);
        } else if (!is_null(json)) {
            builder->damaged = true;
            if (object->kind != EXPR_INVALID)
                diag_error(reader->diags, object->range, "syntax", "JSON object required",
                           "This stands for a block, so write an object or an array of objects.");
        }
    }
    return pairs;
}

static Block with_label(Arena *arena, Block block, const Expr *key)
{
    const char **labels = ARENA_ARRAY(arena, const char *, block.label_count + 1);
    Range *ranges = ARENA_ARRAY(arena, Range, block.label_count + 1);
    for (size_t i = 0; i < block.label_count; i++) {
        labels[i] = block.labels[i];
        ranges[i] = block.label_ranges[i];
    }
    labels[block.label_count] = key->value->text;
    ranges[block.label_count++] = key->range;
    block.labels = labels;
    block.label_ranges = ranges;
    block.header = key->range;
    return block;
}

/* Each label is one more level of objects; below them, an array is several blocks. */
static void read_blocks(const Reader *reader, BodyBuilder *builder, const BlockShape *shape,
                        Block block, const Expr *json)
{
    if (block.label_count < shape->label_count) {
        Pairs pairs = members(reader, json, builder);
        if (pairs.count == 0 && !builder->damaged)
            diag_error(reader->diags, json->range, "syntax", "Missing block label",
                       "Name the %s block with a key in this object, or remove it.", block.type);
        VEC_EACH(pair, &pairs)
            read_blocks(reader, builder, shape, with_label(reader->arena, block, (*pair)->key),
                        (*pair)->value);
        return;
    }
    bool several = json->kind == EXPR_TUPLE;
    for (size_t i = 0; !is_null(json) && i < (several ? json->count : 1); i++) {
        block.body = read_body(reader, several ? json->items[i] : json, shape->blocks);
        block.range = range_join(block.header, block.body->range);
        VEC_PUSH(reader->arena, &builder->blocks, block);
    }
}

static Body *read_body(const Reader *reader, const Expr *json, const BlockShape *shapes)
{
    BodyBuilder builder = {0};
    Pairs pairs = members(reader, json, &builder);
    VEC_EACH(each, &pairs) {
        const ExprPair *pair = *each;
        const char *name = pair->key->value->text;
        Range at = pair->key->range;
        const BlockShape *shape = shapes;
        while (shape && shape->type && strcmp(shape->type, name) != 0)
            shape++;
        if (shape && shape->type)
            read_blocks(reader, &builder, shape,
                        (Block){.type = name, .type_range = at, .header = at}, pair->value);
        else if (strcmp(name, "//") != 0) /* a comment */
            body_add_attribute(reader->arena, reader->diags, &builder,
                               (Attribute){name, at, pair->value, pair->range});
    }
    Body *body = body_finish(reader->arena, &builder, json->range);
    body->is_json = true;
    return body;
}

const Body *parse_json_file(Arena *arena, Diags *diags, const Source *source,
                            const BlockShape *blocks)
{
    Reader reader = {arena, diags};
    Body *file = read_body(&reader, parse_json_expression(arena, diags, source), blocks);
    file->range = (Range){source, 0, (uint32_t)source->length};
    return file;
}

static const Value *read_data(const Reader *reader, const Expr *json);

/* A key may repeat, and the last wins, so long as its values have one type. */
static const Value *read_object(const Reader *reader, const Expr *json)
{
    ValueEntry *entries = ARENA_ARRAY(reader->arena, ValueEntry, json->count);
    for (size_t i = 0; i < json->count; i++) {
        entries[i].key = json->pairs[i].key->value->text;
        entries[i].value = read_data(reader, json->pairs[i].value);
    }
    const Value *object = value_object(reader->arena, entries, json->count);
    for (size_t i = 0; object->count < json->count && i < json->count; i++) {
        if (!type_equal(entries[i].value->type, value_get(object, entries[i].key)->type))
            diag_error(reader->diags, json->pairs[i].key->range, "syntax", "Repeated key",
                       "This key comes again with a value of another type.");
    }
    return object;
}

static const Value *read_data(const Reader *reader, const Expr *json)
{
    if (json->kind == EXPR_INVALID)
        return value_failed(reader->arena, &type_any);
    if (json->kind == EXPR_OBJECT)
        return read_object(reader, json);
    if (json->kind != EXPR_TUPLE)
        return value_at(reader->arena, json->value, NO_RANGE);
    const Value **items = ARENA_ARRAY(reader->arena, const Value *, json->count);
    for (size_t i = 0; i < json->count; i++)
        items[i] = read_data(reader, json->items[i]);
    return value_tuple(reader->arena, items, json->count);
}

const Value *parse_json_value(Arena *arena, Diags *diags, const Source *source)
{
    Reader reader = {arena, diags};
    return read_data(&reader, parse_json_expression(arena, diags, source));
}
