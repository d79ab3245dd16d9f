#include "base/suggest.h"

#include <ctype.h>
#include <string.h>

enum { LONGEST_NAME = 95 };

/* Case, and a dash for an underscore, cost nothing. */
static bool alike(char a, char b)
{
    return tolower((unsigned char)(a == '-' ? '_' : a)) ==
           tolower((unsigned char)(b == '-' ? '_' : b));
}

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* Counts insertions, deletions, substitutions and swaps of neighbours. */
static size_t distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    size_t rows[3][LONGEST_NAME + 1] = {0};
    for (size_t j = 0; j <= b_length; j++)
        rows[0][j] = j;
    for (size_t i = 1; i <= a_length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3];
        row[0] = i;
        for (size_t j = 1; j <= b_length; j++) {
            row[j] =
                least(least(above[j], row[j - 1]) + 1, above[j - 1] + !alike(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && alike(a[i - 1], b[j - 2]) && alike(a[i - 2], b[j - 1]))
                row[j] = least(row[j], rows[(i + 1) % 3][j - 2] + 1);
        }
    }
    return rows[a_length % 3][b_length];
}

const char *suggest_name(const char *given, const Strings *candidates)
{
    size_t length = strlen(given);
    size_t limit = least(1 + length / 6, 3);
    const char *best = NULL;
    if (length > LONGEST_NAME)
        return NULL;
    VEC_EACH(candidate, candidates) {
        size_t other = strlen(*candidate);
        if (other > LONGEST_NAME || other > length + limit || length > other + limit)
            continue;
        size_t apart = distance(given, length, *candidate, other);
        if (apart < limit || (apart == limit && !best)) {
            best = *candidate;
            limit = apart;
        }
    }
    return best;
}

const char *suggest_sentence(Arena *arena, const char *given, const Strings *candidates)
{
    const char *name = suggest_name(given, candidates);
    return name ? text_format(arena, " Did you mean \"%s\"?", name) : "";
}
