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

/* Where the host of an http or https URL ends; NULL for any other text. */
static const char *host_end(const char *url)
{
    const char *host = text_after(url, text_starts(url, "https:") ? "https://" : "http://");
    return text_empty(host) || *host == '/' ? NULL : host + strcspn(host, "/");
}

static bool is_version(const char *part)
{
    return (part[0] == 'v' && strspn(part + 1, "0123456789") > 0) || text_contains(part, "_v1") ||
           text_contains(part, "alpha") || text_contains(part, "beta");
}

/*
 * What stands between an endpoint's host and its version; "" for a host alone, and NULL if it is
 * not well formed. The gcs backend's manual has the endpoint go on after the version, with "/b".
 */
static const char *prefix_of(Arena *arena, const char *url)
{
    const char *path = host_end(url);
    if (!path || strpbrk(url, "?# \t\r\n"))
        return NULL;
    Strings parts = text_split(arena, path, '/');
    while (parts.count && text_in(parts.items[parts.count - 1], WORDS("", "b")))
        parts.count--;
    if (parts.count && !is_version(parts.items[--parts.count]))
        return NULL;
    return strings_join(arena, &parts, "/");
}

bool endpoint_is_well_formed(const char *url)
{
    SCRATCH_ARENA(scratch);
    return prefix_of(scratch, url) != NULL;
}

const char *endpoint_choose(Arena *arena, const char *override, const char *custom, Api api,
                            const char *path)
{
    if (override)
        return text_format(arena, "%s%s", override, path);
    if (!custom)
        return text_format(arena, "https://%s%s", api_service(api), path);
    /* Uploads start at the host. Otherwise the endpoint stands for all before the version. */
    const char *end = host_end(custom);
    bool from_host = text_starts(path, "/upload/") || text_in(end, WORDS("", "/"));
    const char *prefix = from_host ? "" : prefix_of(arena, custom);
    if (!from_host && (api == API_COMPUTE || api == API_STORAGE))
        path += 1 + strcspn(path + 1, "/");
    return text_format(arena, "%.*s%s%s", (int)(end - custom), custom, prefix, path);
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
