/*
 * Upstream declares no pool keys, so they are found where the pool resources read them. A key is
 * often looked up twice: once in a condition, to see whether it is there, and once for its value.
 * Only the second kind of lookup has the real default.
 */
#include "tools/add_release/upstream.h"

#include "base/path.h"

typedef struct Key {
    const char *name;
    Range range;
    const Expr *fallback; /* of the lookup that gives its value, or NULL */
    Strings literals;     /* the defaults of all its lookups, as JSON */
} Key;

typedef struct Finder {
    const Reader *reader;
    Map keys;
    Strings iterators; /* `each`, and the dynamic blocks that pass its value on */
    bool in_for_each;
    Range condition; /* of the last `?:` met */
} Finder;

static bool is_pool(const Finder *finder, const Expr *expr)
{
    return expr->kind == EXPR_REFERENCE && strings_contain(&finder->iterators, expr->name) &&
           expr->count > 0 && text_equal(expr->steps[0].name, "value");
}

static Key *key_named(Finder *finder, const char *name, Range range)
{
    Key *key = map_get(&finder->keys, name);
    if (!key) {
        key = ARENA_NEW(finder->reader->arena, Key);
        *key = (Key){name, range};
        map_put(finder->reader->arena, &finder->keys, name, key);
    }
    return key;
}

static void note_lookup(Finder *finder, const Expr *call)
{
    Arena *arena = finder->reader->arena;
    Key *key = key_named(finder, call->items[1]->value->text, call->range);
    const Expr *fallback = call->count > 2 ? call->items[2] : NULL;
    const Value *literal = fallback ? constant_of(arena, fallback) : NULL;
    bool tests = call->range.source == finder->condition.source &&
                 call->range.start >= finder->condition.start &&
                 call->range.end <= finder->condition.end;
    if (literal)
        VEC_PUSH(arena, &key->literals, json_of(arena, literal));
    if (!key->fallback && !tests && !finder->in_for_each)
        key->fallback = fallback;
}

static void look_at(void *context, const Expr *expr)
{
    Finder *finder = context;
    if (expr->kind == EXPR_CONDITIONAL) {
        finder->condition = expr->operand->range;
    } else if (is_call(expr, "lookup", 2) && is_pool(finder, expr->items[0]) &&
               expr->items[1]->value && expr->items[1]->value->text) {
        note_lookup(finder, expr);
    } else if (is_pool(finder, expr) && expr->count > 1) {
        const TraversalStep *step = &expr->steps[1];
        const char *name = step->key ? step->key->text : step->name;
        if (name)
            key_named(finder, name, expr->range);
    }
}

static void search(Finder *finder, const Body *body)
{
    for (size_t i = 0; i < body->attribute_count; i++) {
        finder->in_for_each = text_equal(body->attributes[i].name, "for_each");
        expr_walk(body->attributes[i].expr, look_at, finder);
    }
    for (size_t i = 0; i < body->block_count; i++) {
        Arena *arena = finder->reader->arena;
        const Block *block = &body->blocks[i];
        const Attribute *for_each = body_attribute(block->body, "for_each");
        if (for_each && block->label_count == 1 &&
            text_contains(range_text(arena, for_each->range), "[each.value]"))
            strings_add_once(arena, &finder->iterators, block->labels[0]);
        search(finder, block->body);
    }
}

static void put(const Reader *reader, const char *name, const char *facet, const char *text)
{
    table_put(reader->table, POOL_KEYS, reader->variant, name, facet, text);
}

/* What the release before said stands while upstream still bears it out: a maintainer chose it. */
static void put_default(const Reader *reader, const Key *key, const Value *literal)
{
    const Table *table = reader->table;
    bool known = table_before(table, POOL_KEYS, reader->variant, key->name, "type") != NULL;
    const char *derived = table_before(table, POOL_KEYS, reader->variant, key->name, "derived");
    const char *before = table_before(table, POOL_KEYS, reader->variant, key->name, "default");
    const char *now = literal ? json_of(reader->arena, literal) : "null";
    if (derived && !literal) {
        put(reader, key->name, "derived", derived);
    } else if (before && (!literal || strings_contain(&key->literals, before))) {
        put(reader, key->name, "default", before);
    } else if (key->fallback && !literal) {
        put(reader, key->name, "derived", "an expression");
        diag_warning(reader->diags, NO_RANGE, "pool-key", "Pool key has a computed default",
                     "Say in words where the default of %s comes from.", key->name);
    } else if (known && !before && !derived && strings_contain(&key->literals, "null")) {
        return;
    } else {
        if (!text_equal(now, "null"))
            put(reader, key->name, "default", now);
        if (known && (derived || !text_equal(now, before ? before : "null")))
            diag_warning(reader->diags, NO_RANGE, "pool-key", "Pool key has a new default",
                         "%s defaults to %s, which needs a migration rule.", key->name, now);
    }
}

static void put_key(const Reader *reader, const Key *key)
{
    const Value *literal = key->fallback ? constant_of(reader->arena, key->fallback) : NULL;
    const char *type = table_anywhere(reader->table, POOL_KEYS, key->name, "type");
    if (!type) {
        bool typed = literal && (literal->kind == VALUE_BOOL || literal->kind == VALUE_NUMBER);
        type = typed ? type_name(reader->arena, literal->type) : "string";
        diag_warning(reader->diags, key->range, "pool-key", "New pool key",
                     "Check the default of %s, and its type, which is guessed to be %s.", key->name,
                     type);
    }
    put(reader, key->name, "type", type);
    put_default(reader, key, literal);
}

static void put_computed_keeper(void *context, const Expr *expr)
{
    const Reader *reader = context;
    for (size_t i = 0; expr->kind == EXPR_OBJECT && i < expr->count; i++) {
        if (expr->pairs[i].name)
            put(reader, text_format(reader->arena, "@%s", expr->pairs[i].name), "recreate", "");
    }
}

static void read_keepers(const Reader *reader, const Module *module)
{
    const Declaration *list = module_find(module, "local.force_node_pool_recreation_resources");
    const Declaration *suffix = module_find(module, "random_id.name");
    const Value *names = list ? constant_of(reader->arena, list->expr) : NULL;
    const Attribute *keepers = suffix ? body_attribute(suffix->body, "keepers") : NULL;
    for (size_t i = 0; names && i < names->count; i++)
        put(reader, names->items[i]->text, "recreate", "");
    Reader context = *reader;
    if (keepers)
        expr_walk(keepers->expr, put_computed_keeper, &context);
}

/* The module that a safer cluster hands its pools to, else `module` itself. */
static const Module *holder_of_pools(const Reader *reader, const Module *module)
{
    const Declaration *inner = module_find(module, "module.gke");
    const Attribute *source = inner ? body_attribute(inner->body, "source") : NULL;
    const Value *path = source ? constant_of(reader->arena, source->expr) : NULL;
    if (!path || !text_starts(path->text, "../"))
        return module;
    return module_read(reader->arena, reader->diags,
                       path_join(reader->arena, module->dir, path->text), NULL);
}

void read_pool_keys(const Reader *reader, const Module *module)
{
    if (!module_find(module, "var.node_pools"))
        return;
    module = holder_of_pools(reader, module);
    Finder finder = {reader, .iterators = strings_from(reader->arena, WORDS("each"))};
    for (size_t i = 0; module && i < module->declaration_count; i++) {
        if (text_equal(module->declarations[i]->type, "google_container_node_pool"))
            search(&finder, module->declarations[i]->body);
    }
    MAP_EACH(entry, &finder.keys)
        put_key(reader, entry->value);
    if (module)
        read_keepers(reader, module);
}
