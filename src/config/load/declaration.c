#include "config/load/declaration.h"

#include "config/address.h"
#include "config/load/override.h"
#include "config/load/schema.h"
#include "lang/constraint.h"
#include "lang/convert.h"
#include "lang/eval/eval.h"

static const struct {
    const char *block;
    DeclarationKind kind;
    const char *prefix; /* of the address, before the labels */
} kinds[] = {
    {"variable", DECLARED_VARIABLE, "var."},   {"output", DECLARED_OUTPUT, "output."},
    {"module", DECLARED_MODULE, "module."},    {"resource", DECLARED_RESOURCE, ""},
    {"data", DECLARED_DATA, "data."},          {"ephemeral", DECLARED_EPHEMERAL, "ephemeral."},
    {"bastion", DECLARED_BASTION, "bastion."}, {"provider", DECLARED_PROVIDER, "provider."},
};

Diags *faults_of(Arena *arena, Diags **faults)
{
    if (!*faults)
        *faults = arena_copy(arena, &(Diags){.arena = arena}, sizeof(Diags));
    return *faults;
}

const Value *constant_argument(Arena *arena, Diags *diags, const Body *body, const char *name,
                               const Type *type)
{
    const Attribute *attribute = body_attribute(body, name);
    if (!attribute)
        return NULL;
    ConvertError error;
    const Value *value =
        value_convert(arena, eval_constant(arena, diags, attribute->expr), type, &error);
    if (!value)
        diag_error(diags, attribute->expr->range, "unsuitable-value", "Unsuitable value",
                   "For \"%s\", %s.", name, error.message);
    return value && value_is_known(value) && value->kind != VALUE_NULL ? value : NULL;
}

const char *constant_text(Arena *arena, const Body *body, const char *name)
{
    Diags ignored = {.arena = arena};
    const Value *value = constant_argument(arena, &ignored, body, name, &type_string);
    return value ? value->text : NULL;
}

Declaration *declaration_new(Arena *arena, const Block *block)
{
    size_t row = 0;
    while (row < COUNT_OF(kinds) && !text_equal(kinds[row].block, block->type))
        row++;
    if (row == COUNT_OF(kinds))
        return NULL;

    Declaration *declaration = ARENA_NEW(arena, Declaration);
    *declaration = (Declaration){.kind = kinds[row].kind,
                                 .name = block->labels[block->label_count - 1],
                                 .range = block->header,
                                 .block = block,
                                 .body = block->body,
                                 .nullable = true};
    declaration->address = text_format(arena, "%s%s", kinds[row].prefix, block->labels[0]);
    const char *second = NULL;
    if (block->label_count == 2) {
        declaration->type = block->labels[0];
        second = declaration->name;
    } else if (declaration->kind == DECLARED_BASTION) {
        declaration->type = block->type;
    } else if (declaration->kind == DECLARED_PROVIDER) {
        second = constant_text(arena, block->body, "alias");
    }
    if (second)
        declaration->address = address_join(arena, declaration->address, second);
    return declaration;
}

static void read_flag(Arena *arena, Diags *diags, const Body *body, const char *name, bool *flag)
{
    const Value *value = constant_argument(arena, diags, body, name, &type_bool);
    if (value)
        *flag = value->boolean;
}

/* What variables and outputs have in common. */
static void read_interface(Arena *arena, Diags *diags, Declaration *declaration, const Body *body)
{
    const Value *description = constant_argument(arena, diags, body, "description", &type_string);
    const Attribute *type = body_attribute(body, "type");
    if (description)
        declaration->description = description->text;
    if (type) {
        const Type *constraint = constraint_from_expr(arena, diags, type->expr);
        declaration->constraint = constraint ? constraint : &type_any;
    }
    read_flag(arena, diags, body, "sensitive", &declaration->sensitive);
    read_flag(arena, diags, body, "ephemeral", &declaration->ephemeral);
}

static void read_default(Arena *arena, Diags *diags, Declaration *variable, const Block *block)
{
    const Attribute *written = body_attribute(block->body, "default");
    if (written && (variable->sensitive || variable->ephemeral))
        range_mark_secret(written->range);
    const Value *given = written ? eval_constant(arena, diags, written->expr) : variable->fallback;
    if (!given)
        return;

    ConvertError error = {.message = "it is null, although `nullable` is false"};
    const Type *type = variable->constraint ? variable->constraint : &type_any;
    variable->fallback = value_constrain(arena, given, type, &error);
    if (variable->fallback && (variable->nullable || given->kind != VALUE_NULL))
        return;
    Range blame = written && block == variable->block ? written->expr->range : block->header;
    diag_error(diags, blame, "invalid-default", "Invalid default value for variable",
               "The default of var.%s does not suit it: %s.", variable->name, error.message)
        ->secret = variable->sensitive;
    variable->fallback = value_failed(arena, &type_any);
}

typedef struct Search {
    const char *variable;
    bool found;
} Search;

static void find_variable(void *context, const Expr *reference)
{
    Search *search = context;
    if (text_equal(reference->name, "var") && reference->count > 0 &&
        text_equal(reference->steps[0].name, search->variable))
        search->found = true;
}

static void check_validations(Diags *diags, const Declaration *variable, const Body *body)
{
    for (size_t i = 0; i < body->block_count; i++) {
        const Attribute *condition = body_attribute(body->blocks[i].body, "condition");
        Search search = {.variable = variable->name};
        if (!condition)
            continue;
        expr_references(condition->expr, find_variable, &search);
        if (!search.found)
            diag_error(diags, condition->expr->range, "invalid-condition",
                       "Validation does not test its variable",
                       "The condition must refer to var.%s.", variable->name);
    }
}

static void read_variable(Arena *arena, Diags *diags, Declaration *variable, const Block *block)
{
    if (text_in(variable->name, module_meta_arguments) ||
        text_in(variable->name, WORDS("lifecycle", "locals", "provider", "_")))
        diag_error(diags, block->label_ranges[0], "invalid-name", "Invalid variable name",
                   "\"%s\" has a meaning of its own in a module block. Choose another name.",
                   variable->name);
    read_interface(arena, diags, variable, block->body);
    read_flag(arena, diags, block->body, "nullable", &variable->nullable);
    read_flag(arena, diags, block->body, "const", &variable->constant);
    if (variable->constant && (variable->sensitive || variable->ephemeral))
        diag_error(diags, block->header, "invalid-variable", "Constant variable is secret",
                   "A variable with `const` cannot also be sensitive or ephemeral.");
    read_default(arena, diags, variable, block);
    check_validations(diags, variable, block->body);
}

/* A module's output counts as whole; a resource's attribute does not. */
static bool names_whole_object(Arena *arena, const char *address)
{
    if (!address)
        return false;
    Strings names = text_split(arena, address_without_keys(arena, address), '.');
    bool prefixed = text_in(names.items[0], WORDS("module", "data", "ephemeral", "resource"));
    return names.count <= (prefixed ? 3 : 2);
}

static void check_depends_on(Arena *arena, Diags *diags, const Body *body)
{
    const Attribute *attribute = body_attribute(body, "depends_on");
    if (!attribute)
        return;
    const Expr *list = attribute->expr;
    const Expr *wrong = list->kind == EXPR_TUPLE ? NULL : list;
    for (size_t i = 0; !wrong && i < list->count; i++) {
        const Expr *item = list->items[i];
        bool quoted = item->kind == EXPR_LITERAL && item->value->kind == VALUE_STRING;
        if (!quoted && !names_whole_object(arena, address_from_expr(arena, item)))
            wrong = item;
    }
    if (wrong)
        diag_error(diags, wrong->range, "invalid-depends-on", "Invalid depends_on",
                   "depends_on is a list, in brackets, of whole resources or modules, such as "
                   "[module.network].");
}

static void check_repetition(Diags *diags, const Body *body)
{
    const Attribute *for_each = body_attribute(body, "for_each");
    if (for_each && body_attribute(body, "count"))
        diag_error(diags, for_each->name_range, "count-and-for-each", "Both count and for_each",
                   "A block takes one or the other. Remove one.");
}

void declaration_read(Arena *arena, Declaration *declaration, const Block *block, bool is_override)
{
    Diags diags = {.arena = arena};
    schema_check_content(&diags, block, is_override);
    if (is_override) {
        declaration->body = override_merge(arena, &diags, declaration->body, block->body);
        declaration->overridden = true;
    }

    if (declaration->kind == DECLARED_VARIABLE) {
        read_variable(arena, &diags, declaration, block);
    } else if (declaration->kind == DECLARED_OUTPUT) {
        const Attribute *value = body_attribute(declaration->body, "value");
        declaration->expr = value ? value->expr : NULL;
        read_interface(arena, &diags, declaration, block->body);
    } else {
        check_repetition(&diags, declaration->body);
    }
    check_depends_on(arena, &diags, block->body);
    if (diags.list.count > 0)
        diags_append(faults_of(arena, &declaration->faults), &diags);
}
