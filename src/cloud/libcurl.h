/*
 * libcurl.h: libcurl, loaded when the first request is made.
 *
 * It brings some 25 other libraries with it, and loading them takes longer than all of `validate`.
 * So the program is compiled with libcurl's headers but not linked to it.
 */
#pragma once

#include <curl/curl.h>

#include "base/arena.h"

#define LIBCURL_FUNCTIONS(X) \
    X(easy_cleanup)          \
    X(easy_getinfo)          \
    X(easy_init)             \
    X(easy_nextheader)       \
    X(easy_setopt)           \
    X(easy_strerror)         \
    X(global_init)           \
    X(multi_add_handle)      \
    X(multi_cleanup)         \
    X(multi_info_read)       \
    X(multi_init)            \
    X(multi_perform)         \
    X(multi_poll)            \
    X(multi_remove_handle)   \
    X(multi_setopt)          \
    X(slist_append)          \
    X(slist_free_all)

/* The member `easy_init` is `curl_easy_init`, and so on. */
typedef struct Libcurl {
#define MEMBER(name) __typeof__(curl_##name) *(name);
    LIBCURL_FUNCTIONS(MEMBER)
#undef MEMBER
} Libcurl;

/* Fills in `curl`, or returns why it cannot, as a phrase. The library is never unloaded. */
const char *libcurl_load(Arena *arena, Libcurl *curl);

/* Starts loading it while other work goes on: see library_preload. */
void libcurl_preload(Arena *arena);
