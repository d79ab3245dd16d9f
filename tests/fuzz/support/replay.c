/*
 * Stands in for libFuzzer in the test build: runs a fuzz target once on each file named.
 */
#include <stdio.h>

#include "base/file.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int main(int count, char **paths)
{
    for (int i = 1; i < count; i++) {
        SCRATCH_ARENA(arena);
        Bytes input = {0};
        if (file_read(arena, paths[i], 1 << 20, &input) != 0)
            return 1;
        puts(paths[i]);
        LLVMFuzzerTestOneInput(arena_copy(arena, input.data, input.length), input.length);
    }
    return 0;
}
