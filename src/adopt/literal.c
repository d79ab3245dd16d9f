#include "adopt/literal.h"

#include "lang/print.h"

static void add_value(Buf *out, const Value *value);

/* Some value of the type, whose content means nothing. */
static const Value *sample_of_type(Arena *arena, const Type *type)
{
    if (type_is_collection(type)) {
        const Value *item = sample_of_type(arena, type->element);
        if (type->kind == TYPE_MAP)
            return value_map(arena, item->type, &(ValueEntry){.key = "key", .value = item}, 1);
        return (type->kind == TYPE_SET ? value_set : value_list)(arena, item->type, &item, 1);
    }
    if (type->kind != TYPE_OBJECT)
        return value_null(arena, type_is_primitive(type) ? type : &type_any);
    ValueEntry *entries = ARENA_ARRAY(arena, ValueEntry, type->count);
    for (size_t i = 0; i < type->count; i++)
        entries[i] = (ValueEntry){.key = type->members[i].name,
                                  .value = sample_of_type(arena, type->members[i].type)};
    return value_object(arena, entries, type->count);
}

/* `true ? TEXT : SAMPLE` gives TEXT the type of SAMPLE. */
static void add_with_type(Buf *out, const char *text, const Type *type)
{
    buf_printf(out, "(true ? %s : ", text);
    add_value(out, sample_of_type(out->arena, type));
    buf_add_char(out, ')');
}

static void add_items(Buf *out, const Value *value)
{
    bool keyed = value_is_mapping(value);
    buf_add(out, keyed ? "{" : "[");
    for (size_t i = 0; i < value->count; i++) {
        buf_add(out, i > 0 ? "," : "");
        buf_add(out, i > 0 || keyed ? " " : "");
        if (keyed) {
            print_key(out, value->keys[i]);
            buf_add(out, " = ");
        }
        add_value(out, value->items[i]);
    }
    buf_add(out, keyed && value->count > 0 ? " " : "");
    buf_add(out, keyed ? "}" : "]");
}

static void add_value(Buf *out, const Value *value)
{
    const Type *type = value->type;
    if (type_is_primitive(type) || type->kind == TYPE_ANY) {
        print_value(out, value, (PrintStyle){.typed = true, .show_sensitive = true});
    } else if (value->kind == VALUE_NULL) {
        add_with_type(out, "null", type);
    } else if (!type_is_collection(type)) {
        add_items(out, value);
    } else if (value->count == 0) {
        add_with_type(out, type->kind == TYPE_MAP ? "{}" : "[]", type);
    } else {
        buf_printf(out, "to%s(",
                   type->kind == TYPE_MAP   ? "map"
                   : type->kind == TYPE_SET ? "set"
                                            : "list");
        add_items(out, value);
        buf_add_char(out, ')');
    }
}

const char *literal_text(Arena *arena, const Value *value)
{
    Buf out = {.arena = arena};
    add_value(&out, value);
    return buf_text(&out);
}
