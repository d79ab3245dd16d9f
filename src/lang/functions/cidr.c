/*
 * cidr.c: address arithmetic, for IPv4 and IPv6 alike.
 */
#include <arpa/inet.h>
#include <ctype.h>
#include <string.h>
#include <sys/socket.h>

#include "lang/functions/bodies.h"

enum { IPV4_BITS = 32, IPV6_BITS = 128, MOST_NEW_BITS = 32 };

__extension__ typedef unsigned __int128 Address;

typedef struct Prefix {
    Address first;
    int length;
    int bits; /* of a whole address */
} Prefix;

static Address low_bits(int count)
{
    return count >= IPV6_BITS ? ~(Address)0 : ((Address)1 << count) - 1;
}

/* Reads decimal digits that are followed by `end`. Leading zeros mean nothing. */
static bool read_decimal(const char **text, char end, Address most, Address *number)
{
    const char *start = *text;
    for (*number = 0; isdigit((unsigned char)**text); ++*text) {
        unsigned digit = (unsigned)(**text - '0');
        if (digit > most || *number > (most - digit) / 10)
            return false;
        *number = *number * 10 + digit;
    }
    return *text > start && *(*text)++ == end;
}

static bool parse_prefix(Arena *arena, const char *text, Prefix *prefix)
{
    const char *slash = strchr(text, '/');
    unsigned char bytes[IPV6_BITS / 8];
    Address number = 0;
    if (!slash)
        return false;
    *prefix = (Prefix){.bits = strchr(text, ':') ? IPV6_BITS : IPV4_BITS};
    if (prefix->bits == IPV6_BITS &&
        inet_pton(AF_INET6, text_copy_n(arena, text, (size_t)(slash - text)), bytes) != 1)
        return false;
    for (int i = 0; i < prefix->bits / 8; i++) {
        if (prefix->bits == IPV6_BITS)
            number = bytes[i];
        else if (!read_decimal(&text, i < 3 ? '.' : '/', UINT8_MAX, &number))
            return false;
        prefix->first = prefix->first << 8 | number;
    }
    slash++;
    if (!read_decimal(&slash, '\0', (Address)prefix->bits, &number))
        return false;
    prefix->length = (int)number;
    prefix->first &= ~low_bits(prefix->bits - prefix->length);
    return true;
}

static bool read_prefix(Call *call, Prefix *prefix)
{
    if (parse_prefix(call->arena, call->args[0]->text, prefix))
        return true;
    call_error(call, 0, "%s is not an address range such as 10.0.0.0/16", call_quote(call, 0));
    return false;
}

static const char *address_text(Arena *arena, Address address, int bits)
{
    /* inet_ntop would write these as "::1.2.3.4". */
    if (bits == IPV6_BITS && address > UINT16_MAX && address <= UINT32_MAX)
        return text_format(arena, "::%x:%x", (unsigned)(address >> 16),
                           (unsigned)address & UINT16_MAX);
    unsigned char bytes[IPV6_BITS / 8];
    for (int i = bits / 8; i-- > 0; address >>= 8)
        bytes[i] = (unsigned char)address;
    char *text = arena_alloc(arena, INET6_ADDRSTRLEN, 1);
    return inet_ntop(bits == IPV4_BITS ? AF_INET : AF_INET6, bytes, text, INET6_ADDRSTRLEN);
}

static const Value *prefix_value(const Call *call, Prefix prefix)
{
    const char *address = address_text(call->arena, prefix.first, prefix.bits);
    return call_text(call, text_format(call->arena, "%s/%d", address, prefix.length));
}

/* Reads an argument that must fit in `bits` bits. -1 is the last such number, if that is allowed.
 */
static bool read_index(Call *call, size_t arg, int bits, bool from_end, Address *index)
{
    Number number = call->args[arg]->number;
    const char *text = number_text(call->arena, number);
    text += *text == '-';
    bool ok = read_decimal(&text, '\0', ~(Address)0, index);
    bool negative = number_sign(number) < 0;
    if (!ok || (negative && !from_end) || *index - negative > low_bits(bits)) {
        call_error(call, arg, "a whole number that fits in %d bits is required", bits);
        return false;
    }
    *index = negative ? low_bits(bits) - (*index - 1) : *index;
    return true;
}

/* Makes `prefix` longer by the number of bits in an argument. */
static bool extend(Call *call, size_t arg, int least, int most, Prefix *prefix)
{
    int64_t more = 0;
    int room = prefix->bits - prefix->length;
    most = room < most ? room : most;
    if (!value_to_int(call->args[arg], &more) || more < least || more > most) {
        call_error(call, arg, "a /%d can grow by %d to %d bits", prefix->length, least, most);
        return false;
    }
    prefix->length += (int)more;
    return true;
}

const Value *fn_cidrhost(Call *call)
{
    Prefix prefix;
    Address host = 0;
    if (!read_prefix(call, &prefix) ||
        !read_index(call, 1, prefix.bits - prefix.length, true, &host))
        return NULL;
    return call_text(call, address_text(call->arena, prefix.first | host, prefix.bits));
}

const Value *fn_cidrnetmask(Call *call)
{
    Prefix prefix;
    if (!read_prefix(call, &prefix))
        return NULL;
    if (prefix.bits != IPV4_BITS)
        return call_error(call, 0, "only IPv4 ranges have a netmask");
    Address mask = ~low_bits(IPV4_BITS - prefix.length);
    return call_text(call, address_text(call->arena, mask, IPV4_BITS));
}

const Value *fn_cidrsubnet(Call *call)
{
    Prefix parent;
    if (!read_prefix(call, &parent))
        return NULL;
    Prefix subnet = parent;
    Address index = 0;
    if (!extend(call, 1, -parent.length, IPV6_BITS, &subnet))
        return NULL;
    /* Terraform lets a prefix get shorter, and then keeps the parent's address as it is. */
    int added = subnet.length - parent.length;
    if (!read_index(call, 2, added < 0 ? subnet.length : added, false, &index))
        return NULL;
    if (index)
        subnet.first |= index << (subnet.bits - subnet.length);
    return prefix_value(call, subnet);
}

const Value *fn_cidrsubnets(Call *call)
{
    Prefix parent;
    if (!read_prefix(call, &parent))
        return NULL;
    Address parent_last = parent.first | low_bits(parent.bits - parent.length);
    Address used_last = 0;
    ValueVec subnets = {0};
    for (size_t arg = 1; arg < call->count; arg++) {
        Prefix subnet = parent;
        if (!extend(call, arg, 1, MOST_NEW_BITS, &subnet))
            return NULL;
        Address hosts = low_bits(subnet.bits - subnet.length);
        if (arg > 1 && (used_last | hosts) == parent_last)
            return call_error(call, arg, "no room is left for a /%d", subnet.length);
        if (arg > 1)
            subnet.first = (used_last | hosts) + 1;
        used_last = subnet.first | hosts;
        VEC_PUSH(call->arena, &subnets, prefix_value(call, subnet));
    }
    return value_list(call->arena, &type_string, subnets.items, subnets.count);
}
