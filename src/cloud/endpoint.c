#include "cloud/endpoint.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

const char *endpoint_override(Arena *arena)
{
    const char *base = getenv("GKEFORM_ENDPOINT");
    if (!base || !*base)
        return NULL;
    size_t length = strlen(base);
    while (length > 0 && base[length - 1] == '/')
        length--;
    return text_copy_n(arena, base, length);
}

const char *endpoint_url(Arena *arena, const char *url)
{
    const char *base = endpoint_override(arena);
    const char *host = text_after(url, "https://");
    if (!base || !host)
        return url;
    size_t length = strcspn(host, "/?");
    if (!text_ends(text_copy_n(arena, host, length), ".googleapis.com"))
        return url;
    return text_format(arena, "%s%s", base, host + length);
}
