#include "config/load/schema.h"

#include "base/suggest.h"
#include "lang/print.h"

#define NONE ((const char *const[]){NULL})

const char *const module_meta_arguments[] = {
    "source",
    "version",
    "count",
    "for_each",
    "depends_on",
    "providers",
    "ignore_nested_deprecations",
    NULL,
};

const char *const resource_meta_arguments[] = {
    "count", "for_each", "depends_on", "provider", "lifecycle", "provisioner", "connection", NULL,
};

typedef struct Schema {
    const char *type;
    size_t label_count;
    const char *const *arguments; /* NULL admits any */
    const char *const *blocks;    /* likewise */
    const char *const *required;
} Schema;

static const Schema top_level[] = {
    {.type = "action", 2},
    {.type = "bastion", 1},
    {.type = "check", 1},
    {.type = "data", 2},
    {.type = "ephemeral", 2},
    {.type = "import"},
    {.type = "language"},
    {"locals", .blocks = NONE},
    {"module", 1, .blocks = NONE, .required = WORDS("source")},
    {"moved", 0, WORDS("from", "to"), NONE, WORDS("from", "to")},
    {"output", 1,
     WORDS("value", "description", "sensitive", "ephemeral", "depends_on", "deprecated", "type"),
     WORDS("precondition"), WORDS("value")},
    {.type = "provider", 1},
    {"removed", 0, WORDS("from"), WORDS("lifecycle", "provisioner", "connection"), WORDS("from")},
    {.type = "resource", 2},
    {"stands_for", 0, WORDS("source", "version", "release"), NONE, WORDS("source")},
    {"terraform", .arguments = WORDS("required_version", "experiments", "language"),
     .blocks = WORDS("required_providers", "backend", "cloud", "provider_meta", "state_store",
                     "encryption")},
    {"variable", 1,
     WORDS("type", "default", "description", "sensitive", "nullable", "ephemeral", "deprecated",
           "const"),
     .blocks = WORDS("validation")},
};

static const Schema nested[] = {
    {"lifecycle",
     .arguments = WORDS("create_before_destroy", "prevent_destroy", "ignore_changes",
                        "replace_triggered_by", "destroy", "enabled"),
     .blocks = WORDS("precondition", "postcondition", "action_trigger")},
    {"postcondition", 0, WORDS("condition", "error_message"), NONE,
     WORDS("condition", "error_message")},
    {"precondition", 0, WORDS("condition", "error_message"), NONE,
     WORDS("condition", "error_message")},
    {"validation", 0, WORDS("condition", "error_message"), NONE,
     WORDS("condition", "error_message")},
};

#define SHAPES(...) ((const BlockShape[]){__VA_ARGS__, {0}})

static const BlockShape content_shapes[2];
static const BlockShape dynamic_shapes[] = {{"content", 0, content_shapes}, {0}};
static const BlockShape content_shapes[2] = {{"dynamic", 1, dynamic_shapes}, {0}};

static const BlockShape resource_shapes[] = {
    {"dynamic", 1, dynamic_shapes},
    {"lifecycle", 0,
     SHAPES({.type = "precondition"}, {.type = "postcondition"}, {.type = "action_trigger"})},
    {"provisioner", 1, NULL},
    {.type = "connection"},
    {0},
};

static const BlockShape file_shapes[] = {
    {"action", 2, NULL},
    {"check", 1, NULL},
    {"data", 2, resource_shapes},
    {"ephemeral", 2, resource_shapes},
    {.type = "import"},
    {.type = "locals"},
    {"module", 1, NULL},
    {.type = "moved"},
    {"output", 1, SHAPES({.type = "precondition"})},
    {"provider", 1, content_shapes},
    {"removed", 0, resource_shapes},
    {"resource", 2, resource_shapes},
    {"terraform", 0,
     SHAPES({.type = "required_providers"}, {"backend", 1, NULL},
            {"cloud", 0, SHAPES({.type = "workspaces"})}, {"provider_meta", 1, NULL},
            {"state_store", 1, NULL}, {.type = "encryption"})},
    {"variable", 1, SHAPES({.type = "validation"})},
    {0},
};

const BlockShape *schema_json_shapes(void)
{
    return file_shapes;
}

static const Schema *find_schema(const Schema *table, size_t count, const char *type)
{
    for (size_t i = 0; i < count; i++)
        if (text_equal(table[i].type, type))
            return &table[i];
    return NULL;
}

static const char *hint(Arena *arena, const char *name, const char *const *names)
{
    Strings candidates = strings_from(arena, names);
    return suggest_sentence(arena, name, &candidates);
}

void schema_check_body(Diags *diags, const Body *body, const char *const *arguments,
                       const char *const *blocks)
{
    for (size_t i = 0; arguments && i < body->attribute_count; i++) {
        const Attribute *attribute = &body->attributes[i];
        if (!text_in(attribute->name, arguments))
            diag_error(diags, attribute->name_range, "unsupported-argument", "Unsupported argument",
                       "An argument named \"%s\" is not expected here.%s", attribute->name,
                       blocks && text_in(attribute->name, blocks)
                           ? " It is a block: leave out the equals sign."
                           : hint(diags->arena, attribute->name, arguments));
    }
    for (size_t i = 0; blocks && i < body->block_count; i++) {
        const Block *block = &body->blocks[i];
        if (!text_in(block->type, blocks))
            diag_error(diags, block->type_range, "unsupported-block", "Unsupported block type",
                       "A block of type \"%s\" is not expected here.%s", block->type,
                       !arguments || text_in(block->type, arguments)
                           ? " To set an argument, put an equals sign after its name."
                           : hint(diags->arena, block->type, blocks));
    }
}

static void report_unknown_block(Diags *diags, const Block *block)
{
    Strings types = {0};
    for (size_t i = 0; i < COUNT_OF(top_level); i++)
        VEC_PUSH(diags->arena, &types, top_level[i].type);
    diag_error(diags, block->type_range, "unsupported-block", "Unsupported block type",
               "A block of type \"%s\" cannot stand at the top of a file.%s", block->type,
               suggest_sentence(diags->arena, block->type, &types));
}

static bool check_labels(Diags *diags, const Block *block, size_t wanted)
{
    if (block->label_count != wanted) {
        diag_error(diags, block->label_count > wanted ? block->label_ranges[wanted] : block->header,
                   "block-labels", "Wrong number of labels",
                   "A %s block takes %zu label%s between its type and the brace; this one has %zu.",
                   block->type, wanted, text_plural(wanted), block->label_count);
        return false;
    }
    return true;
}

bool schema_check_header(Diags *diags, const Block *block)
{
    const Schema *schema = find_schema(top_level, COUNT_OF(top_level), block->type);
    if (!schema) {
        report_unknown_block(diags, block);
        return false;
    }
    if (text_in(block->type, WORDS("bastion", "stands_for")) &&
        !text_ends(block->range.source->name, ".gkeform")) {
        diag_error(diags, block->type_range, "unsupported-block", "Block is in the wrong file",
                   "Terraform would refuse a %s block. Move it to a file whose name ends in "
                   ".gkeform, which only gkeform reads.",
                   block->type);
        return false;
    }
    return check_labels(diags, block, schema->label_count);
}

static void count_reference(void *context, const Expr *reference)
{
    (void)reference;
    ++*(size_t *)context;
}

static void check_condition(Diags *diags, const Block *block)
{
    const Attribute *condition = body_attribute(block->body, "condition");
    size_t references = 0;
    if (!condition || text_equal(block->type, "validation"))
        return;
    expr_references(condition->expr, count_reference, &references);
    if (references == 0)
        diag_error(diags, condition->expr->range, "invalid-condition", "Condition tests nothing",
                   "A %s must refer to something in the configuration.", block->type);
}

static void check_block(Diags *diags, const Block *block, const Schema *schema, bool is_override)
{
    const Body *body = block->body;
    schema_check_body(diags, body, schema->arguments, schema->blocks);
    for (const char *const *name = schema->required; !is_override && name && *name; name++)
        if (!body_attribute(body, *name))
            diag_error(diags, block->header, "missing-argument", "Missing required argument",
                       "A %s block needs the argument \"%s\".", block->type, *name);

    for (size_t i = 0; i < body->block_count; i++) {
        const Block *inner = &body->blocks[i];
        const Schema *inner_schema = find_schema(nested, COUNT_OF(nested), inner->type);
        bool ours = schema->blocks ? text_in(inner->type, schema->blocks)
                                   : text_equal(inner->type, "lifecycle");
        if (ours && inner_schema && check_labels(diags, inner, 0)) {
            check_block(diags, inner, inner_schema, false);
            check_condition(diags, inner);
        }
    }
}

void schema_check_content(Diags *diags, const Block *block, bool is_override)
{
    for (size_t i = 0; i < block->label_count; i++)
        if (!is_identifier(block->labels[i]))
            diag_error(diags, block->label_ranges[i], "invalid-name", "Invalid name",
                       "A name starts with a letter or an underscore, and holds only letters, "
                       "digits, underscores and dashes.");
    check_block(diags, block, find_schema(top_level, COUNT_OF(top_level), block->type),
                is_override);
}
