#include "base/cidr.h"

#include <arpa/inet.h>
#include <string.h>

#include "base/text.h"

bool cidr_parse(const char *text, Cidr *cidr)
{
    char written[INET_ADDRSTRLEN] = {0};
    const char *slash = text ? strchr(text, '/') : NULL;
    if (!slash || (size_t)(slash - text) >= sizeof written)
        return false;
    memcpy(written, text, (size_t)(slash - text));

    struct in_addr address;
    int64_t prefix = 0;
    if (inet_pton(AF_INET, written, &address) != 1 || slash[1] == '-' ||
        !text_to_int(slash + 1, &prefix) || prefix > 32)
        return false;
    *cidr = (Cidr){ntohl(address.s_addr), (int)prefix};
    return true;
}

const char *cidr_text(Arena *arena, Cidr cidr)
{
    uint32_t a = cidr.address;
    return text_format(arena, "%u.%u.%u.%u/%d", a >> 24, (a >> 16) & 255, (a >> 8) & 255, a & 255,
                       cidr.prefix);
}

uint64_t cidr_size(Cidr cidr)
{
    return (uint64_t)1 << (32 - cidr.prefix);
}

uint32_t cidr_first(Cidr cidr)
{
    return cidr.address & ~(uint32_t)(cidr_size(cidr) - 1);
}

static uint32_t cidr_last(Cidr cidr)
{
    return cidr.address | (uint32_t)(cidr_size(cidr) - 1);
}

bool cidr_overlap(Cidr a, Cidr b)
{
    return cidr_first(a) <= cidr_last(b) && cidr_first(b) <= cidr_last(a);
}

bool cidr_contains(Cidr outer, Cidr inner)
{
    return cidr_first(outer) <= cidr_first(inner) && cidr_last(inner) <= cidr_last(outer);
}
