#include "base/library.h"

#include <dlfcn.h>
#include <pthread.h>
#include <signal.h>
#include <string.h>

enum { LOAD_MODE = RTLD_LAZY | RTLD_LOCAL };

const char *library_load(const char *file, const LibraryFunction *functions, size_t count,
                         void *table)
{
    void *library = dlopen(file, LOAD_MODE);
    if (!library)
        return dlerror();
    for (size_t i = 0; i < count; i++) {
        void *function = dlsym(library, functions[i].name);
        if (!function)
            return dlerror();
        memcpy((char *)table + functions[i].offset, (const void *)&function, sizeof function);
    }
    return NULL;
}

/* A failure is for library_load to report. */
static void *open_library(void *file)
{
    return dlopen(file, LOAD_MODE);
}

static void join(void *thread)
{
    pthread_join(*(pthread_t *)thread, NULL);
}

void library_preload(Arena *arena, const char *file)
{
    pthread_t *thread = ARENA_NEW(arena, pthread_t);
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before); /* so that signals reach the main thread */
    if (pthread_create(thread, NULL, open_library, (void *)file) == 0)
        arena_defer(arena, join, thread);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}
