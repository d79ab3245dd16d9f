/* Laws that hold for every value, tried on seeded random ones. */
#include "tests/unit/unit.h"

#include <string.h>

#include "lang/constraint.h"
#include "lang/convert.h"
#include "lang/print.h"
#include "lang/value_json.h"
#include "tests/unit/support/language.h"

enum { ROUNDS = 1000, DEPTH = 3, WIDTH = 4 };

typedef struct Dice {
    Arena *arena;
    uint64_t seed;
} Dice;

static size_t roll(Dice *dice, size_t limit)
{
    return unit_random(&dice->seed, limit);
}

static const char *random_text(Dice *dice)
{
    static const char *const pieces[] = {
        "a",  "b",  "1",    "true", "for",    "null",   "$", "%",  "{",      "}",     "~", "\"",
        "\\", "\n", "\r\n", "\t",   "\u00e9", "\u0301", " ", "<>", "\u2028", "\x1b[", "-", "."};
    Buf text = {.arena = dice->arena};
    for (size_t i = roll(dice, WIDTH); i > 0; i--)
        buf_add(&text, pieces[roll(dice, COUNT_OF(pieces))]);
    return value_string(dice->arena, buf_text(&text))->text;
}

static Number random_number(Dice *dice)
{
    Number a;
    Number b;
    const char *text = text_format(dice->arena, "%s%zu.%zue%d", roll(dice, 2) ? "-" : "",
                                   roll(dice, SIZE_MAX), roll(dice, 100), (int)roll(dice, 60) - 30);
    assert_true(number_parse(dice->arena, text, strlen(text), &a));
    assert_true(number_divide(dice->arena, a, number_from_int(1 + (int64_t)roll(dice, 9)), &b));
    if (roll(dice, 2))
        return number_with_precision(dice->arena, number_from_int((int64_t)roll(dice, 3)),
                                     NUMBER_LITERAL_BITS);
    return b;
}

static const Value *random_value(Dice *dice, unsigned depth)
{
    Arena *arena = dice->arena;
    size_t kind = roll(dice, depth ? 8 : 4);
    if (kind < 4)
        return (const Value *[]){value_null(arena, &type_any), value_bool(arena, roll(dice, 2)),
                                 value_number(arena, random_number(dice)),
                                 value_string(arena, random_text(dice))}[kind];
    const Value *items[WIDTH];
    ValueEntry entries[WIDTH];
    size_t count = roll(dice, WIDTH);
    for (size_t i = 0; i < count; i++) {
        items[i] = random_value(dice, depth - 1);
        entries[i] = (ValueEntry){.key = random_text(dice), .value = items[i]};
    }
    return kind % 2 ? value_tuple(arena, items, count) : value_object(arena, entries, count);
}

/* A type that `value` has a fair chance of converting to. */
static const Type *random_type(Dice *dice, const Value *value)
{
    Arena *arena = dice->arena;
    if (value->depth == 0 || roll(dice, 6) == 0)
        return roll(dice, 2) ? &type_string : type_simple((TypeKind)roll(dice, TYPE_STRING));
    if (roll(dice, 3)) {
        const Type *element = value->count ? random_type(dice, value->items[0]) : &type_any;
        TypeKind sequence = roll(dice, 2) ? TYPE_LIST : TYPE_SET;
        return type_collection(arena, value->keys ? TYPE_MAP : sequence, element);
    }
    TypeMember members[WIDTH + 1];
    size_t count = 0;
    for (size_t i = 0; i < value->count; i++) {
        if (!value->keys || is_identifier(value->keys[i]))
            members[count++] = (TypeMember){.name = value->keys ? value->keys[i] : NULL,
                                            .type = random_type(dice, value->items[i])};
    }
    if (!value->keys)
        return type_structure(arena, TYPE_TUPLE, arena_copy(arena, members, sizeof members), count);
    members[count++] =
        (TypeMember){"z", &type_string, true, value_string(arena, random_text(dice))};
    return type_object(arena, members, count);
}

static void assert_same(Arena *arena, const Value *a, const Value *b)
{
    if (!b || !value_same(a, b))
        fail_msg("%s became %s", value_to_hcl(arena, a), b ? value_to_hcl(arena, b) : "nothing");
}

static void printing_then_parsing_gives_the_same_value(void **state)
{
    Dice dice = {*state, 1};
    for (size_t i = 0; i < ROUNDS; i++) {
        const Value *value = random_value(&dice, DEPTH);
        Buf text = {.arena = dice.arena};
        Diags diags = {.arena = dice.arena};
        print_value(&text, value, (PrintStyle){.multiline = i % 2});
        assert_same(dice.arena, value, language_eval(dice.arena, &diags, buf_text(&text)));
        assert_string_equal(language_first_error(dice.arena, &diags), "");
    }
}

static void encoding_then_decoding_json_gives_the_same_value(void **state)
{
    Dice dice = {*state, 2};
    for (size_t i = 0; i < ROUNDS; i++) {
        const Value *value = random_value(&dice, DEPTH);
        Buf text = {.arena = dice.arena};
        assert_true(value_write_json(&text, value));
        assert_same(dice.arena, value, value_read_json(dice.arena, text.data, text.length, NULL));

        /* A document rounds long numbers, but only once. */
        const Value *rounded = value_from_json(dice.arena, value_to_json(dice.arena, value));
        assert_true(type_equal(value->type, rounded->type));
        assert_same(dice.arena, rounded,
                    value_from_json(dice.arena, value_to_json(dice.arena, rounded)));
    }
}

static void converting_twice_equals_converting_once(void **state)
{
    Dice dice = {*state, 3};
    size_t converted = 0;
    for (size_t i = 0; i < ROUNDS; i++) {
        const Value *value = random_value(&dice, DEPTH);
        const Type *type = random_type(&dice, value);
        ConvertError error = {0};
        const Value *once = value_constrain(dice.arena, value, type, &error);
        if (once)
            assert_same(dice.arena, once, value_constrain(dice.arena, once, type, NULL));
        else
            assert_contains(error.message, error.problem);
        converted += once != NULL;
    }
    assert_in_range(converted, ROUNDS / 4, ROUNDS - ROUNDS / 4);
}

static void types_survive_printing_and_json(void **state)
{
    Dice dice = {*state, 4};
    for (size_t i = 0; i < ROUNDS; i++) {
        const Type *type = random_type(&dice, random_value(&dice, DEPTH));
        Buf text = {.arena = dice.arena};
        Diags diags = {.arena = dice.arena};
        print_type(&text, type, (PrintStyle){.multiline = i % 2});
        if (text_contains(text.data, "\"for\""))
            continue; /* no syntax can name it first in an object type */
        const Type *parsed = constraint_parse(dice.arena, &diags, text.data);
        assert_string_equal(language_first_error(dice.arena, &diags), "");
        assert_string_equal(type_to_hcl(dice.arena, parsed), type_to_hcl(dice.arena, type));
        assert_true(type_equal(type_from_json(dice.arena, type_to_json(dice.arena, type)),
                               type_without_optional(dice.arena, type)));
    }
}

static void a_set_does_not_depend_on_the_order_given(void **state)
{
    Dice dice = {*state, 5};
    for (size_t i = 0; i < ROUNDS; i++) {
        const Value *items[2 * WIDTH];
        const Value *reversed[2 * WIDTH];
        for (size_t j = 0; j < COUNT_OF(items); j++) {
            const Value *text = value_string(dice.arena, random_text(&dice));
            items[j] = i % 2 ? text : value_tuple(dice.arena, &text, 1);
            reversed[COUNT_OF(items) - 1 - j] = items[j];
        }
        assert_same(dice.arena, value_set(dice.arena, items[0]->type, items, COUNT_OF(items)),
                    value_set(dice.arena, items[0]->type, reversed, COUNT_OF(items)));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UNIT(printing_then_parsing_gives_the_same_value),
        UNIT(encoding_then_decoding_json_gives_the_same_value),
        UNIT(converting_twice_equals_converting_once),
        UNIT(types_survive_printing_and_json),
        UNIT(a_set_does_not_depend_on_the_order_given),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
