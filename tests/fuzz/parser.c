/* Any bytes, as a file in native syntax and as a template. */
#include "lang/syntax/parse.h"
#include "tests/fuzz/syntax_checks.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    SCRATCH_ARENA(arena);
    const Source *source =
        source_new(arena, "main.tf", text_copy_n(arena, (const char *)data, size), size);
    Diags diags = {.arena = arena};
    check_body(arena, &diags, parse_file(arena, &diags, source));
    Diags template_diags = {.arena = arena};
    expr_walk(parse_template(arena, &template_diags, source), check_expr, &template_diags);
    return 0;
}
