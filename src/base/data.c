#include "base/data.h"

Bytes data_file(const char *name)
{
    const DataFile *file = data_files;
    while (file->name && !text_equal(file->name, name))
        file++;
    return file->content;
}
