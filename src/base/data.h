/*
 * data.h: the files under data/, which the build compiles into the programs.
 *
 * gkeform-emulator holds those under data/emulator/, and gkeform the rest.
 */
#pragma once

#include "base/file.h"

typedef struct DataFile {
    const char *name; /* the path below data/, such as "releases/inputs.txt" */
    Bytes content;
} DataFile;

/* Generated; sorted by name, and ended by a row with none. */
extern const DataFile data_files[];

/* The content of a data file; its `data` is NULL if there is no such file. */
Bytes data_file(const char *name);
