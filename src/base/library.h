/*
 * library.h: a shared library that is loaded when first needed, so that other runs start sooner.
 */
#pragma once

#include <stddef.h>

/* A function's name, and where in a struct its address is to go. */
typedef struct LibraryFunction {
    const char *name;
    size_t offset;
} LibraryFunction;

/* Fills in `table`, or returns the loader's words for why it cannot. Nothing is ever unloaded. */
const char *library_load(const char *file, const LibraryFunction *functions, size_t count,
                         void *table);
