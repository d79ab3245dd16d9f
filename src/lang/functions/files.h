/*
 * files.h: what the functions that read files share with the others.
 */
#pragma once

#include "lang/functions/call.h"

/* The bytes to work on: the first argument, or, if the function reads files, the file it names. */
bool call_content(Call *call, Bytes *content);
/* Where `path` lies for this process: relative paths start from the root module. */
const char *call_path(const Call *call, const char *path);
