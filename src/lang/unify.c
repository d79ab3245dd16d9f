/* The rules of convert.h that concern types alone. */
#include "base/text.h"
#include "lang/convert.h"

enum { CANDIDATE_LIMIT = 64 };

typedef VEC(const Type *) Types;

const Type *type_unify_members(Arena *arena, const Type *const *types, size_t count)
{
    Types members = {0};
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < types[i]->count; j++)
            VEC_PUSH(arena, &members, types[i]->members[j].type);
    }
    return type_unify(arena, members.items, members.count);
}

const Type *type_element_for(Arena *arena, const Type *from, const Type *to)
{
    if (to->element->kind != TYPE_ANY || from->count == 0)
        return to->element;
    const Type *element = type_unify_members(arena, &from, 1);
    if (!element || element->kind != TYPE_ANY || to->kind == TYPE_MAP)
        return element;
    for (size_t i = 0; i < from->count; i++) {
        if (from->members[i].type->kind != TYPE_ANY)
            return NULL;
    }
    return element;
}

bool type_shape_fits(const Type *from, const Type *to)
{
    if (type_is_primitive(from) && type_is_primitive(to))
        return from->kind == to->kind || from->kind == TYPE_STRING || to->kind == TYPE_STRING;
    if (to->kind == TYPE_TUPLE)
        return from->kind == TYPE_TUPLE && from->count == to->count;
    if (to == &type_open_object)
        return from == to;
    return (type_is_sequence(from) && type_is_sequence(to)) ||
           (type_is_mapping(from) && type_is_mapping(to));
}

static bool member_convertible(Arena *arena, const Type *from, const Type *to, size_t index)
{
    const TypeMember *wanted = &to->members[index];
    if (from->kind == TYPE_MAP)
        return wanted->optional || type_convertible(arena, from->element, wanted->type);
    const TypeMember *given =
        wanted->name ? type_member(from, wanted->name) : &from->members[index];
    return given ? type_convertible(arena, given->type, wanted->type) : wanted->optional;
}

bool type_convertible(Arena *arena, const Type *from, const Type *to)
{
    if (from == to || from->kind == TYPE_ANY || to->kind == TYPE_ANY)
        return true;
    if (!type_shape_fits(from, to))
        return false;
    if (from == &type_open_object)
        return true;
    if (from->element && to->element)
        return type_convertible(arena, from->element, to->element);

    bool fits = true;
    if (to->element) {
        const Type *element = type_element_for(arena, from, to);
        for (size_t i = 0; fits && i < from->count; i++)
            fits = element && type_convertible(arena, from->members[i].type, element);
    }
    for (size_t i = 0; fits && i < to->count; i++)
        fits = member_convertible(arena, from, to, i);
    return fits;
}

static const Type *if_all_convert(Arena *arena, const Type *const *types, size_t count,
                                  const Type *result)
{
    for (size_t i = 0; result && i < count; i++) {
        if (!type_convertible(arena, types[i], result))
            return NULL;
    }
    return result;
}

static bool same_shape(const Type *a, const Type *b)
{
    for (size_t i = 0; a->count == b->count && i < a->count; i++) {
        if (!text_equal(a->members[i].name, b->members[i].name))
            return false;
    }
    return a->count == b->count;
}

/* Negative if `a` can hold more than `b`, positive if less, zero if neither can be said. */
static int generality(const Type *a, const Type *b)
{
    /* Of two kinds in one family, the lower rank is preferred. */
    static const struct {
        int family, rank;
    } kinds[] = {[TYPE_STRING] = {1, 0}, [TYPE_BOOL] = {1, 1},  [TYPE_NUMBER] = {1, 1},
                 [TYPE_LIST] = {2, 0},   [TYPE_TUPLE] = {2, 1}, [TYPE_SET] = {2, 2},
                 [TYPE_MAP] = {3, 0},    [TYPE_OBJECT] = {3, 1}};
    if (a->kind == TYPE_ANY || b->kind == TYPE_ANY)
        return (a->kind == TYPE_ANY) - (b->kind == TYPE_ANY);
    if (a->kind != b->kind) {
        bool related = kinds[a->kind].family == kinds[b->kind].family;
        return related ? kinds[a->kind].rank - kinds[b->kind].rank : 0;
    }
    if (a->element)
        return generality(a->element, b->element);
    if (!same_shape(a, b))
        return 0;
    bool more = false;
    bool less = false;
    for (size_t i = 0; i < a->count; i++) {
        int order = generality(a->members[i].type, b->members[i].type);
        more |= order < 0;
        less |= order > 0;
    }
    return less - more;
}

/* The types worth trying. Ordering them takes quadratic time, so there is a limit to how many. */
static Types candidates(Arena *arena, const Type *const *types, size_t count)
{
    Types result = {0};
    for (size_t i = 0; i < count; i++) {
        size_t limit = types[i]->count ? CANDIDATE_LIMIT / 2 : CANDIDATE_LIMIT;
        if (result.count >= limit && !type_simple(types[i]->kind))
            continue;
        size_t seen = 0;
        while (seen < result.count && !type_equal(result.items[seen], types[i]))
            seen++;
        if (seen == result.count)
            VEC_PUSH(arena, &result, types[i]);
    }
    return result;
}

/* Tries each of the types, the more general before the less, as the type of all. */
static const Type *unify_by_preference(Arena *arena, const Type *const *all, size_t all_count)
{
    Types types = candidates(arena, all, all_count);
    size_t *preferred_to = ARENA_ARRAY(arena, size_t, types.count);
    Types queue = {0};
    for (size_t i = 0; i < types.count; i++) {
        for (size_t j = 0; j < types.count; j++)
            preferred_to[i] += generality(types.items[j], types.items[i]) < 0;
        if (preferred_to[i] == 0)
            VEC_PUSH(arena, &queue, types.items[i]);
    }
    for (size_t next = 0; next < queue.count; next++) {
        const Type *candidate = queue.items[next];
        if (if_all_convert(arena, all, all_count, candidate))
            return candidate;
        for (size_t i = 0; i < types.count; i++) {
            if (generality(candidate, types.items[i]) < 0 && --preferred_to[i] == 0)
                VEC_PUSH(arena, &queue, types.items[i]);
        }
    }
    return NULL;
}

static const Type *unify_collections(Arena *arena, const Type *const *types, size_t count)
{
    const Type **elements = ARENA_ARRAY(arena, const Type *, count);
    for (size_t i = 0; i < count; i++)
        elements[i] = types[i]->element;
    const Type *element = type_unify(arena, elements, count);
    if (!element)
        return NULL;
    return if_all_convert(arena, types, count, type_collection(arena, types[0]->kind, element));
}

/* Tuples as one list, or objects as one map. */
static const Type *unify_as_collection(Arena *arena, const Type *const *types, size_t count)
{
    const Type *element = type_unify_members(arena, types, count);
    if (!element)
        return NULL;
    TypeKind kind = types[0]->kind == TYPE_TUPLE ? TYPE_LIST : TYPE_MAP;
    return if_all_convert(arena, types, count, type_collection(arena, kind, element));
}

static const Type *unify_structures(Arena *arena, const Type *const *types, size_t count)
{
    const Type *first = types[0];
    for (size_t i = 1; i < count; i++) {
        if (!same_shape(first, types[i]))
            return unify_as_collection(arena, types, count);
    }
    TypeMember *members = ARENA_ARRAY(arena, TypeMember, first->count);
    const Type **across = ARENA_ARRAY(arena, const Type *, count);
    for (size_t member = 0; member < first->count; member++) {
        for (size_t i = 0; i < count; i++)
            across[i] = types[i]->members[member].type;
        members[member].name = first->members[member].name;
        members[member].type = type_unify(arena, across, count);
        if (!members[member].type)
            return NULL;
    }
    const Type *result = type_structure(arena, first->kind, members, first->count);
    return if_all_convert(arena, types, count, result) ? result
                                                       : unify_as_collection(arena, types, count);
}

/* Lists with tuples, or maps with objects: the structures become a collection first. */
static const Type *unify_mixed(Arena *arena, const Type *const *types, size_t count)
{
    Types structures = {0};
    for (size_t i = 0; i < count; i++) {
        if (!types[i]->element)
            VEC_PUSH(arena, &structures, types[i]);
    }
    const Type *collection =
        structures.count ? unify_as_collection(arena, structures.items, structures.count) : NULL;
    if (!collection)
        return NULL;
    const Type **collections = ARENA_ARRAY(arena, const Type *, count);
    for (size_t i = 0; i < count; i++)
        collections[i] = types[i]->element ? types[i] : collection;
    return unify_collections(arena, collections, count);
}

const Type *type_unify(Arena *arena, const Type *const *types, size_t count)
{
    size_t kinds[TYPE_OBJECT + 1] = {0};
    bool all_equal = true;
    bool open = false;
    for (size_t i = 0; i < count; i++) {
        kinds[types[i]->kind]++;
        all_equal = all_equal && type_equal(types[0], types[i]);
        open |= types[i] == &type_open_object;
    }
    if (all_equal)
        return count ? types[0] : NULL;
    if (open)
        return &type_any;

    for (TypeKind kind = TYPE_LIST; kind <= TYPE_OBJECT; kind++) {
        if (kinds[kind] == count)
            return (types[0]->element ? unify_collections : unify_structures)(arena, types, count);
        if (kinds[kind] + kinds[TYPE_ANY] == count)
            return &type_any;
    }
    if (kinds[TYPE_OBJECT] && kinds[TYPE_TUPLE])
        return NULL;
    bool mixed = kinds[TYPE_LIST] + kinds[TYPE_TUPLE] == count ||
                 kinds[TYPE_MAP] + kinds[TYPE_OBJECT] == count;
    const Type *result = mixed ? unify_mixed(arena, types, count) : NULL;
    return result ? result : unify_by_preference(arena, types, count);
}
