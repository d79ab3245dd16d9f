/* Any bytes, as a file in JSON syntax and as JSON data, which must read back as it is written. */
#include "lang/syntax/parse.h"
#include "lang/value_json.h"
#include "tests/fuzz/syntax_checks.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const BlockShape shapes[] = {
    {"variable", 1, (const BlockShape[]){{"validation", 0, NULL}, {0}}},
    {"resource", 2, NULL},
    {"locals", 0, NULL},
    {0},
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    SCRATCH_ARENA(arena);
    const Source *source =
        source_new(arena, "main.tf.json", text_copy_n(arena, (const char *)data, size), size);
    Diags diags = {.arena = arena};
    check_body(arena, &diags, parse_json_file(arena, &diags, source, shapes));

    const char *problem = NULL;
    const Value *value = value_read_json(arena, source->text, size, &problem);
    Buf text = {.arena = arena};
    if (value && value_write_json(&text, value)) {
        const Value *again = value_read_json(arena, text.data, text.length, &problem);
        if (!again || !type_equal(value->type, again->type))
            abort();
    }
    return 0;
}
