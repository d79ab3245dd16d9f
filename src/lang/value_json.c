#include "lang/value_json.h"

#include <math.h>
#include <string.h>

#include "lang/syntax/parse.h"

/* As Go writes strings: safe inside HTML and JavaScript too. */
static void write_string(Buf *out, const char *text, size_t length)
{
    static const char escaped[] = "\b\f\n\r\t\"\\";
    buf_add_char(out, '"');
    for (size_t i = 0; i < length; i++) {
        unsigned char byte = (unsigned char)text[i];
        const char *simple = byte ? strchr(escaped, byte) : NULL;
        if (simple) {
            buf_printf(out, "\\%c", "bfnrt\"\\"[simple - escaped]);
        } else if (byte < ' ' || strchr("<>&", byte)) {
            buf_printf(out, "\\u%04x", byte);
        } else if (text_starts(text + i, "\u2028") || text_starts(text + i, "\u2029")) {
            buf_add(out, text_starts(text + i, "\u2028") ? "\\u2028" : "\\u2029");
            i += strlen("\u2028") - 1;
        } else {
            buf_add_char(out, text[i]);
        }
    }
    buf_add_char(out, '"');
}

static bool write_container(Buf *out, const Value *value)
{
    bool mapping = value_is_mapping(value);
    bool whole = !value->open;
    buf_add(out, mapping ? "{" : "[");
    for (size_t i = 0; i < value->count; i++) {
        buf_add(out, i ? "," : "");
        if (mapping) {
            write_string(out, value->keys[i], strlen(value->keys[i]));
            buf_add_char(out, ':');
        }
        whole &= value_write_json(out, value->items[i]);
    }
    buf_add(out, mapping ? "}" : "]");
    return whole;
}

bool value_write_json(Buf *out, const Value *value)
{
    if (value->depth > 0)
        return write_container(out, value);
    if (value->kind == VALUE_BOOL) {
        buf_add(out, value->boolean ? "true" : "false");
    } else if (value->kind == VALUE_STRING) {
        write_string(out, value->text, value->length);
    } else if (value->kind == VALUE_NUMBER && !number_is_infinite(value->number)) {
        buf_add(out, number_text(out->arena, value->number));
    } else {
        buf_add(out, "null");
        return value->kind == VALUE_NULL;
    }
    return true;
}

const Value *value_read_json(Arena *arena, const char *text, size_t length, const char **problem)
{
    Diags diags = {.arena = arena};
    const Source *source = source_new(arena, "JSON", text_copy_n(arena, text, length), length);
    const Value *value = parse_json_value(arena, &diags, source);
    if (!diags_failed(&diags))
        return value;
    const Diag *first = diags.list.items[0];
    Position at = source_position(source, first->range.start);
    if (problem)
        *problem = text_format(arena, "line %zu, column %zu: %.*s", at.line, at.column,
                               (int)strlen(first->detail) - 1, first->detail);
    return NULL;
}

static json_t *number_to_json(Arena *arena, Number number)
{
    int64_t whole = 0;
    if (number_to_int(number, &whole))
        return json_keep(arena, json_integer(whole));
    double real = number_to_double(number);
    return isfinite(real) ? json_keep(arena, json_real(real)) : json_null();
}

json_t *value_to_json(Arena *arena, const Value *value)
{
    if (value->kind == VALUE_BOOL)
        return json_boolean(value->boolean);
    if (value->kind == VALUE_NUMBER)
        return number_to_json(arena, value->number);
    if (value->kind == VALUE_STRING) {
        json_t *text = json_keep(arena, json_stringn(value->text, value->length));
        return text ? text : json_new_text(arena, value->text);
    }
    if (value->depth == 0)
        return json_null();

    json_t *json = value->keys ? json_new_object(arena) : json_new_array(arena);
    for (size_t i = 0; i < value->count; i++) {
        if (value->keys)
            json_object_set(json, value->keys[i], value_to_json(arena, value->items[i]));
        else
            json_array_append(json, value_to_json(arena, value->items[i]));
    }
    return json;
}

/* Reads the shortest decimal of the double, so that 0.1 is the 0.1 that a user would write. */
static const Value *number_from_json(Arena *arena, const json_t *json)
{
    Number number = number_from_int(json_integer_value(json));
    if (json_is_real(json) && number_from_double(arena, json_real_value(json), &number)) {
        const char *text = number_text(arena, number);
        number_parse(arena, text, strlen(text), &number);
    }
    return value_number(arena, number_with_precision(arena, number, NUMBER_LITERAL_BITS));
}

static const Value *object_from_json(Arena *arena, const json_t *json)
{
    VEC(ValueEntry) entries = {0};
    const char *key = NULL;
    json_t *member = NULL;
    json_object_foreach((json_t *)json, key, member) {
        ValueEntry entry = {.key = value_string(arena, key)->text,
                            .value = value_from_json(arena, member)};
        VEC_PUSH(arena, &entries, entry);
    }
    return value_object(arena, entries.items, entries.count);
}

const Value *value_from_json(Arena *arena, const json_t *json)
{
    if (json_is_boolean(json))
        return value_bool(arena, json_is_true(json));
    if (json_is_number(json))
        return number_from_json(arena, json);
    if (json_is_string(json))
        return value_string_n(arena, json_string_value(json), json_string_length(json));
    if (json_is_object(json))
        return object_from_json(arena, json);
    if (!json_is_array(json))
        return value_null(arena, &type_any);

    const Value **items = ARENA_ARRAY(arena, const Value *, json_array_size(json));
    for (size_t i = 0; i < json_array_size(json); i++)
        items[i] = value_from_json(arena, json_array_get(json, i));
    return value_tuple(arena, items, json_array_size(json));
}

json_t *type_to_json(Arena *arena, const Type *type)
{
    const char *keyword = type->kind == TYPE_ANY ? "dynamic" : type_keyword(type->kind);
    if (type_simple(type->kind))
        return json_new_text(arena, keyword);
    if (type->element)
        return json_build(arena, "[sO]", keyword, type_to_json(arena, type->element));

    json_t *members = type->kind == TYPE_OBJECT ? json_new_object(arena) : json_new_array(arena);
    for (size_t i = 0; i < type->count; i++) {
        json_t *member = type_to_json(arena, type->members[i].type);
        if (type->kind == TYPE_OBJECT)
            json_object_set(members, type->members[i].name, member);
        else
            json_array_append(members, member);
    }
    return json_build(arena, "[sO]", keyword, members);
}

static const Type *structure_from_json(Arena *arena, TypeKind kind, json_t *json)
{
    VEC(TypeMember) members = {0};
    const char *key = NULL;
    json_t *member = NULL;
    json_object_foreach(json, key, member) {
        VEC_PUSH(
            arena, &members,
            (TypeMember){.name = text_copy(arena, key), .type = type_from_json(arena, member)});
    }
    for (size_t i = 0; i < json_array_size(json); i++)
        VEC_PUSH(arena, &members,
                 (TypeMember){.type = type_from_json(arena, json_array_get(json, i))});
    VEC_EACH(each, &members) {
        if (!each->type)
            return NULL;
    }
    if (kind == TYPE_OBJECT)
        return json_is_object(json) ? type_object(arena, members.items, members.count) : NULL;
    return json_is_array(json) ? type_structure(arena, kind, members.items, members.count) : NULL;
}

const Type *type_from_json(Arena *arena, const json_t *json)
{
    TypeKind kind = TYPE_ANY;
    if (text_equal(json_string_value(json), "dynamic"))
        return &type_any;
    if (json_is_string(json))
        return type_kind_named(json_string_value(json), &kind) ? type_simple(kind) : NULL;
    if (!type_kind_named(json_text_at(json, "0"), &kind) || type_simple(kind))
        return NULL;
    if (kind == TYPE_TUPLE || kind == TYPE_OBJECT)
        return structure_from_json(arena, kind, json_array_get(json, 1));
    const Type *element = type_from_json(arena, json_array_get(json, 1));
    return element ? type_collection(arena, kind, element) : NULL;
}
