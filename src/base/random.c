#include "base/random.h"

#include <stdlib.h>
#include <string.h>
#include <sys/random.h>

#include "base/text.h"

uint32_t random_below(uint32_t limit)
{
    uint64_t bits = 0;
    if (getentropy(&bits, sizeof bits) != 0)
        abort();
    return (uint32_t)(bits % limit);
}

const char *random_text(Arena *arena, const char *alphabet, size_t length)
{
    char *text = arena_alloc(arena, length + 1, 1);
    for (size_t i = 0; i < length; i++)
        text[i] = alphabet[random_below((uint32_t)strlen(alphabet))];
    return text;
}

const char *random_uuid(Arena *arena)
{
    const char *hex = random_text(arena, HEX_DIGITS, 30);
    return text_format(arena, "%.8s-%.4s-4%.3s-%c%.3s-%.12s", hex, hex + 8, hex + 12,
                       "89ab"[random_below(4)], hex + 15, hex + 18);
}
