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

/* Where the path of an http or https URL starts; NULL for any other text. */
static const char *path_of(const char *url)
{
    const char *host = text_after(url, text_starts(url, "https:") ? "https://" : "http://");
    return host && *host != '/' ? strchr(host, '/') : NULL;
}

/* The slash before the last part of a path, which may itself end with one. */
static const char *last_segment(const char *path)
{
    const char *at = path + strlen(path) - 1;
    while (at > path && *--at != '/')
        continue;
    return at;
}

bool endpoint_is_well_formed(const char *url)
{
    const char *path = path_of(url);
    if (!path || strpbrk(url, "?# \t\r\n"))
        return false;
    const char *version = last_segment(path) + 1;
    return (version[0] == 'v' && strspn(version + 1, "0123456789") > 0) ||
           text_contains(version, "_v1") || text_contains(version, "alpha") ||
           text_contains(version, "beta");
}

const char *endpoint_choose(Arena *arena, const char *override, const char *custom, Api api,
                            const char *path)
{
    if (override)
        return text_format(arena, "%s%s", override, path);
    if (!custom)
        return text_format(arena, "https://%s%s", api_service(api), path);
    /* Uploads start at the host. Otherwise the endpoint stands for all before the version. */
    const char *end = path_of(custom);
    if (!text_starts(path, "/upload/")) {
        end = last_segment(end);
        if (api == API_COMPUTE || api == API_STORAGE)
            path += 1 + strcspn(path + 1, "/");
    }
    return text_format(arena, "%.*s%s", (int)(end - custom), custom, path);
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
