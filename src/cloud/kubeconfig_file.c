/*
 * kubeconfig_file.c: changes a kubeconfig on the disk, under the lock that kubectl takes.
 */
#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "base/file_write.h"
#include "base/path.h"
#include "base/signals.h"
#include "cloud/kubeconfig.h"

enum { KUBECONFIG_LIMIT = 16 << 20 };

static const char *merge_into(Arena *arena, const char *path, const KubeContext *context)
{
    Bytes old = {0};
    int error = file_read_regular(arena, path, KUBECONFIG_LIMIT, &old);
    if (error && error != ENOENT)
        return file_error_text(error);
    const char *problem = NULL;
    const char *text = kubeconfig_merge(arena, old, context, &problem);
    error = text ? file_replace(path, bytes_of(text), 0600) : 0;
    return !text ? problem : error ? file_error_text(error) : NULL;
}

/* Adds the lock file's name to `held`, or returns why not. */
static const char *take_lock(Arena *arena, const char *path, Strings *held)
{
    const char *lock = text_format(arena, "%s.lock", path);
    int descriptor = open(lock, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0600);
    if (descriptor < 0 && errno == EEXIST)
        return text_format(arena, "another program holds %s; remove it if none is running", lock);
    if (descriptor < 0)
        return file_error_text(errno);
    close(descriptor);
    VEC_PUSH(arena, held, lock);
    return NULL;
}

const char *kubeconfig_update(Arena *arena, const char *path, const KubeContext *context)
{
    int error = file_check_output(path);
    if (!error)
        error = file_make_folders(path_folder(arena, path), 0700);
    if (error)
        return file_error_text(error);

    /* kubectl locks the name that it was given, which may be the link or what it leads to. */
    BLOCK_SIGNALS();
    Strings held = {0};
    const char *target = file_link_target(arena, path);
    const char *problem = take_lock(arena, path, &held);
    if (!problem && !text_equal(target, path))
        problem = take_lock(arena, target, &held);
    if (!problem)
        problem = merge_into(arena, path, context);
    VEC_EACH(lock, &held)
        unlink(*lock);
    return problem;
}
