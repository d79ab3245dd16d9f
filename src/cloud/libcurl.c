#include "cloud/libcurl.h"

#include <dlfcn.h>
#include <stddef.h>
#include <string.h>

#include "base/text.h"

#ifdef __APPLE__
#define LIBRARY "libcurl.4.dylib"
#else
#define LIBRARY "libcurl.so.4"
#endif

static const struct {
    const char *name;
    size_t offset;
} functions[] = {
#define ROW(name) {"curl_" #name, offsetof(Libcurl, name)},
    LIBCURL_FUNCTIONS(ROW)
#undef ROW
};

static const char *load_failure(Arena *arena)
{
    return text_format(arena,
                       "gkeform needs libcurl 7.84 or newer for any request, and cannot load it "
                       "(%s). On Debian and Ubuntu, install libcurl4",
                       dlerror());
}

const char *libcurl_load(Arena *arena, Libcurl *curl)
{
    void *library = dlopen(LIBRARY, RTLD_LAZY | RTLD_LOCAL);
    if (!library)
        return load_failure(arena);
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        void *function = dlsym(library, functions[i].name);
        if (!function)
            return load_failure(arena);
        memcpy((char *)curl + functions[i].offset, &function, sizeof function);
    }
    CURLcode result = curl->global_init(CURL_GLOBAL_DEFAULT);
    return result == CURLE_OK
               ? NULL
               : text_format(arena, "libcurl cannot start: %s", curl->easy_strerror(result));
}
