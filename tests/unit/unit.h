/*
 * unit.h: what every unit test includes.
 */
#pragma once

/* cmocka.h needs these first. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#include "base/text.h"

static inline int unit_setup(void **state)
{
    *state = arena_new();
    return 0;
}

static inline int unit_teardown(void **state)
{
    arena_free(*state);
    return 0;
}

/* GKEFORM_UNIT names the one test to run. */
__attribute__((constructor)) static void unit_choose(void)
{
    cmocka_set_test_filter(getenv("GKEFORM_UNIT"));
}

/* A row of a test table. The test finds a fresh arena in `*state`. */
#define UNIT(test) cmocka_unit_test_setup_teardown(test, unit_setup, unit_teardown)

#define assert_contains(text, part)                                            \
    do {                                                                       \
        const char *whole_ = (text);                                           \
        if (!text_contains(whole_, part))                                      \
            fail_msg("\"%s\" lacks \"%s\"", whole_ ? whole_ : "(null)", part); \
    } while (0)

/* The next number below `limit` from a seeded generator (SplitMix64), for property tests. */
static inline uint64_t unit_random(uint64_t *seed, uint64_t limit)
{
    uint64_t bits = *seed += 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return (bits ^ (bits >> 31)) % limit;
}
