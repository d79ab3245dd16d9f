/*
 * files.c: paths, files and templates.
 */
#include "lang/functions/files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/path.h"
#include "lang/functions/bodies.h"
#include "lang/functions/unicode.h"
#include "lang/print.h"

enum { LARGEST_FILE_MIB = 16, FILE_ACCESS_COST = 4096 };

const char *call_path(const Call *call, const char *path)
{
    return path_join(call->arena, call->host->base_dir ? call->host->base_dir : ".", path);
}

/* The first argument, with a leading ~ replaced by the home directory. */
static const char *expand_home(Call *call)
{
    const char *path = call->args[0]->text;
    if (*path != '~')
        return path;
    const char *home = getenv("HOME");
    if (path[1] && path[1] != '/')
        call_error(call, 0, "another user's home directory cannot be expanded");
    else if (text_empty(home))
        call_error(call, 0, "~ cannot be expanded, because HOME is not set");
    else
        return path_clean(call->arena, text_format(call->arena, "%s/%s", home, path + 1));
    return NULL;
}

/* Finds the file that the first argument names. A pipe or device is refused: it could block. */
static const char *locate(Call *call, bool *exists)
{
    const char *path = expand_home(call);
    if (!path || !call_spend(call, FILE_ACCESS_COST))
        return NULL;
    path = call_path(call, path);
    FileKind kind = FILE_OTHER;
    int error = fs_stat(call->host->fs, path, &kind);
    *exists = !error;
    if (!*exists && error != ENOENT)
        call_error(call, 0, "%s cannot be reached: %s", call_quote(call, 0),
                   file_error_text(error));
    else if (*exists && kind != FILE_REGULAR)
        call_error(call, 0, "%s is not a regular file", call_quote(call, 0));
    else
        return path;
    return NULL;
}

bool call_content(Call *call, Bytes *content)
{
    *content = call_bytes(call, 0);
    if (!call->function->reads_files)
        return true;
    bool exists = false;
    const char *path = locate(call, &exists);
    if (!path)
        return false;
    int error = fs_read(call->host->fs, call->arena, path, (size_t)LARGEST_FILE_MIB << 20, content);
    if (error == ENOENT)
        call_error(call, 0, "no file exists at %s", call_quote(call, 0));
    else if (error == EFBIG)
        call_error(call, 0, "%s is larger than %d MiB", call_quote(call, 0), LARGEST_FILE_MIB);
    else if (error)
        call_error(call, 0, "%s cannot be read: %s", call_quote(call, 0), file_error_text(error));
    return !error;
}

const Value *fn_abspath(Call *call)
{
    const char *base = NULL;
    int error = fs_resolve(call->host->fs, call->arena, call_path(call, "."), &base);
    if (error)
        return call_error(call, WHOLE_CALL, "the directory cannot be found: %s",
                          file_error_text(error));
    return call_text(call, path_join(call->arena, base, call->args[0]->text));
}

const Value *fn_basename(Call *call)
{
    Bytes path = call_bytes(call, 0);
    size_t end = path.length;
    while (end && path.data[end - 1] == '/')
        end--;
    if (!end)
        return call_text(call, path.length ? "/" : ".");
    return call_text(call, text_last_part(text_copy_n(call->arena, path.data, end), '/'));
}

const Value *fn_dirname(Call *call)
{
    return call_text(call, path_folder(call->arena, call->args[0]->text));
}

const Value *fn_file(Call *call)
{
    Bytes content;
    if (!call_content(call, &content))
        return NULL;
    if (!unicode_is_valid(content))
        return call_error(call, 0, "%s is not UTF-8 text; filebase64() reads any file",
                          call_quote(call, 0));
    return call_string(call, content);
}

const Value *fn_fileexists(Call *call)
{
    bool exists = false;
    return locate(call, &exists) ? value_bool(call->arena, exists) : NULL;
}

const Value *fn_pathexpand(Call *call)
{
    const char *path = expand_home(call);
    return path ? call_text(call, path) : NULL;
}

static const Value *render(Call *call, TemplateKind kind, const char *name, const Value *text)
{
    const FunctionHost *host = call->host;
    const Value *variables = call->args[1];
    if (host->inside != TEMPLATE_NONE)
        return call_error(call, WHOLE_CALL, "one template cannot render another");
    if (!value_is_mapping(variables))
        return call_wrong_type(call, 1, "a map or object");
    for (size_t i = 0; i < variables->count; i++)
        if (!is_identifier(variables->keys[i]))
            return call_error(call, 1, "each key must be a name that a template can use");
    Source *source = source_new(call->arena, name, text->text, text->length);
    source->secret = call->sensitive && kind == TEMPLATE_STRING;
    /* Marked variables keep the template's own errors from quoting them. */
    variables = value_mark(call->arena, variables, call->sensitive);
    size_t errors = host->diags->error_count;
    const Value *result = host->render(host->context, kind, source, variables);
    if (host->diags->error_count > errors && !host->budget->exhausted)
        return call_error(call, WHOLE_CALL, "the template has an error");
    if (result->kind == VALUE_NULL)
        return call_error(call, WHOLE_CALL, "the template gives null");
    return value_at(call->arena, result, call->range);
}

const Value *fn_templatefile(Call *call)
{
    const Value *text = fn_file(call);
    const char *name = path_clean(call->arena, call->args[0]->text);
    return text ? render(call, TEMPLATE_FILE, name, text) : NULL;
}

const Value *fn_templatestring(Call *call)
{
    if (call->args[0]->kind != VALUE_STRING)
        return call_wrong_type(call, 0, "a string");
    const Value *result = render(call, TEMPLATE_STRING, "<templatestring>", call->args[0]);
    return result ? call_convert(call, WHOLE_CALL, result, &type_string) : NULL;
}
