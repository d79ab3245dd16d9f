#include "render/block.h"

#include <string.h>

#include "base/suggest.h"
#include "base/template.h"
#include "config/address.h"
#include "lang/convert.h"
#include "render/cluster/cluster.h"
#include "render/names.h"
#include "resource/canonical.h"
#include "resource/lookup.h"

/* What every block may have beside its own rows. */
static const char *const common_arguments[] = {"timeouts", "deletion_policy", "id", NULL};

/* Nested blocks are a list, but JSON syntax may give one as a bare object. */
static Terms blocks_in(Term *term)
{
    Terms blocks = {0};
    if (value_is_mapping(term->value))
        VEC_PUSH(term->arena, &blocks, term);
    for (size_t i = 0; value_is_sequence(term->value) && i < term_count(term); i++)
        VEC_PUSH(term->arena, &blocks, term_item(term, i));
    return blocks;
}

static Term *only_block(Term *term)
{
    return value_is_mapping(term->value) ? term : term_item(term, 0);
}

Term *block_nested(Render *render, const char *name)
{
    return only_block(render_input(render, name));
}

void block_leave(Render *render, const char *why)
{
    render->result->managed = false;
    render->result->why_left = why;
    MAP_EACH(argument, &render->inputs->members)
        term_use(argument->value);
}

static void cannot_send(Render *render, const Term *term)
{
    block_leave(render, text_format(render->arena, "gkeform cannot send its %s", term_path(term)));
}

static void refuse_block(Render *render, Range range, const char *summary, const char *detail)
{
    diag_error(render->context->diags, range, "invalid-value", summary, "%s", detail)->address =
        render->result->address;
}

static void warn_of_unknown_name(Render *render, const Term *term)
{
    Diag *diag = diag_warning(render->context->diags, term->range, "left-to-terraform",
                              "Resource is left to Terraform",
                              "gkeform does not know %s, so it does not manage %s. Check the name, "
                              "or apply this resource with Terraform.",
                              term_path(term), render->result->address);
    diag->address = render->result->address;
    diag->secret = term->value->has_sensitive;
    diag->ignorable = true;
    cannot_send(render, term);
}

/* A name without a row is a slip if it is nearly one that has; else a newer provider may know it.
 */
static void check_unknown_name(Render *render, const BlockRow *rows, const char *name, Term *term)
{
    Strings names = {0};
    for (const BlockRow *row = rows; row->name; row++)
        VEC_PUSH(render->arena, &names, row->name);
    term_use(term);
    if (suggest_name(name, &names))
        refuse_block(render, term->range, "Unknown argument",
                     text_format(render->arena, "%s takes no \"%s\" here.%s", render->block->type,
                                 name, suggest_sentence(render->arena, name, &names)));
    else if (term->value->kind != VALUE_NULL)
        warn_of_unknown_name(render, term);
}

static void check_names(Render *render, const BlockRow *rows, Term *scope);

static void check_row(Render *render, const BlockRow *row, Term *scope)
{
    Term *term = term_member(scope, row->name);
    Terms blocks = row->rows ? blocks_in(term) : (Terms){0};
    bool absent = term->value->kind == VALUE_NULL || (row->rows && term_holds(term_not(term)));
    if (row->required && absent)
        refuse_block(render, scope->range.source ? scope->range : render->range, "Missing argument",
                     text_format(render->arena, "%s needs %s.",
                                 scope->input ? term_path(scope) : render->block->type, row->name));
    if (row->use == BLOCK_UNSENT && (term_holds(term) || term_is_unknown(term)))
        cannot_send(render, term);
    if (row->use == BLOCK_ONE && blocks.count > 1)
        refuse_block(render, blocks.items[1]->range, "Too many blocks",
                     text_format(render->arena, "There can be one %s block at most.", row->name));
    if (row->use == BLOCK_READ)
        term_use(term);
    VEC_EACH(block, &blocks)
        check_names(render, row->rows, *block);
}

static void check_names(Render *render, const BlockRow *rows, Term *scope)
{
    for (size_t i = 0; value_is_mapping(scope->value) && i < term_count(scope); i++)
        term_member(scope, scope->value->keys[i]);
    MAP_EACH(entry, &scope->members) {
        Term *term = entry->value;
        if (scope == render->inputs && text_in(entry->key, common_arguments))
            term_use(term);
        else if (term->given && !block_row_named(rows, entry->key))
            check_unknown_name(render, rows, entry->key, term);
    }
    for (const BlockRow *row = rows; row->name; row++)
        check_row(render, row, scope);
}

/* The path in the body for a path in ignore_changes, such as metadata[0].labels["team"]. */
static const char *ignored_path(Arena *arena, const BlockRow *rows, const char *path)
{
    AddressStep step = address_step(path);
    const BlockRow *row = block_row_named(rows, text_copy_n(arena, step.name, step.name_length));
    if (!row || !row->field)
        return NULL;
    if (row->use == BLOCK_ONE && step.rest[0]) {
        const char *inner = ignored_path(arena, row->rows, step.rest);
        return inner ? text_format(arena, "%s.%s", row->field, inner) : NULL;
    }
    if (row->rows || row->use == BLOCK_STRINGS)
        return row->field;
    if (step.key && step.key[1] == '"')
        return text_format(arena, "%s.%.*s", row->field, (int)step.key_length - 4, step.key + 2);
    return step.rest[0] ? text_format(arena, "%s.%s", row->field, step.rest) : row->field;
}

static void put_lifecycle(const Plain *plain)
{
    Render *render = plain->draft.render;
    Lifecycle *lifecycle = &plain->draft.resource->lifecycle;
    ConfigLifecycle written = config_resource_lifecycle(render->block);
    Term *policy = render_input(render, "deletion_policy");
    if (term_holds(policy) && !text_in(term_string(policy), WORDS("DELETE", "ABANDON", "PREVENT")))
        draft_refuse(plain->draft, policy, "DELETE, ABANDON or PREVENT");
    lifecycle->abandon = text_equal(term_string(policy), "ABANDON");
    lifecycle->prevent_destroy = written.prevent_destroy || term_is_unknown(policy) ||
                                 text_equal(term_string(policy), "PREVENT");
    if (written.ignore_all)
        VEC_PUSH(render->arena, &lifecycle->ignored, "");
    for (size_t i = 0; i < written.ignore_count; i++) {
        const char *path =
            ignored_path(render->arena, plain->kind->arguments, written.ignore_changes[i]);
        if (path)
            VEC_PUSH(render->arena, &lifecycle->ignored, path);
    }
    draft_timeouts(plain->draft, block_nested(render, "timeouts"), NULL);
}

bool block_start(Plain *plain, Render *render)
{
    const Kind *kind = kind_named(render->block->type);
    *plain = (Plain){draft_new(render, kind, NULL), kind};
    check_names(render, kind->arguments, render->inputs);
    if (render->result->managed)
        put_lifecycle(plain);
    return render->result->managed;
}

/* An argument, else what -set or the provider gives for it; else it is missing. */
static Term *setting(Render *render, const char *name)
{
    Term *written = render_input(render, name);
    if (term_holds(written) || term_is_unknown(written))
        return written;
    const Value *value = value_get(config_resource_value(render->block), name);
    const ProviderConfig *provider = config_resource_provider(render->block);
    if (!value || value->kind == VALUE_NULL || text_equal(value->text, ""))
        value = provider_argument(provider, name);
    const Value *zone =
        !value && text_equal(name, "region") ? provider_argument(provider, "zone") : NULL;
    if (zone)
        return cluster_region_of(term_of(render->arena, zone));
    if (!value)
        value = value_missing(render->arena, &type_string,
                              address_join(render->arena, render->block->address, name));
    return term_of(render->arena, value);
}

void block_locate(Plain *plain)
{
    plain->project = name_last_part(setting(plain->draft.render, "project"));
    plain->project->value = name_project_id(plain->draft.render, plain->project->value);
    render_output(plain->draft.render, "project", plain->project);
    if (!text_contains(plain->kind->pattern, "{region}"))
        return;
    plain->region = name_last_part(setting(plain->draft.render, "region"));
    render_output(plain->draft.render, "region", plain->region);
}

typedef struct Naming {
    const Plain *plain;
    Terms parts;
} Naming;

/* An argument that names another object, as a NAT's `router` does, may be a path or a link. */
static const char *name_part(void *context, const char *name)
{
    Naming *naming = context;
    const Plain *plain = naming->plain;
    Term *term = text_equal(name, "project")  ? plain->project
                 : text_equal(name, "region") ? plain->region
                                              : render_input(plain->draft.render, name);
    bool own = text_ends(plain->kind->pattern, text_format(term->arena, "{%s}", name));
    VEC_PUSH(term->arena, &naming->parts, own ? term : name_last_part(term));
    return "%";
}

static Term *name_by(const Plain *plain, const char *pattern)
{
    Arena *arena = plain->draft.render->arena;
    Naming naming = {plain};
    const char *format = template_fill(arena, pattern, name_part, &naming);
    VEC_PUSH(arena, &naming.parts, NULL);
    return term_format(format, naming.parts.items);
}

void block_identify(Plain *plain)
{
    block_locate(plain);
    draft_identify(plain->draft, name_by(plain, plain->kind->pattern));
    for (const char *const *pair = plain->kind->derived; pair && *pair; pair += 2)
        if (!text_starts(pair[1], "{@"))
            render_output(plain->draft.render, pair[0], name_by(plain, pair[1]));
}

Term *block_convert(Draft draft, Term *term, const Type *type)
{
    const Value *value = value_convert(term->arena, term->value, type, NULL);
    if (!value)
        return draft_refuse(draft, term, type_phrase(term->arena, type));
    return term_derive(value, TERMS(term));
}

typedef struct Putting {
    const Plain *plain;
    const BlockRow *row;
} Putting;

/* One string, as the API spells it. */
static Term *spelled(Term *term, void *data)
{
    const Putting *putting = data;
    const Plain *plain = putting->plain;
    const BlockRow *row = putting->row;
    if (term->value->kind == VALUE_NUMBER && row->use == BLOCK_STRINGS)
        return block_convert(plain->draft, term, &type_string);
    if (!row->links)
        return row->lower ? name_rewritten(term, text_lower) : term;
    bool global = text_in(row->links, WORDS("networks", "networkProfiles"));
    Term *path = name_compute_path(term, plain->project, global ? NULL : plain->region, row->links);
    const char *name = canonical_name(term->arena, plain->draft.render->world, term_string(path));
    return name == term_string(path) ? path
                                     : term_derive(value_string(term->arena, name), TERMS(path));
}

static void put_rows(const Plain *plain, Draft draft, const BlockRow *rows, Term *scope);

static void put_blocks(const Plain *plain, Draft draft, const BlockRow *row, Term *term)
{
    Terms blocks = blocks_in(term);
    if (term_is_unknown(term))
        draft_put(draft, row->field, term, AS_JSON);
    else if (blocks.count > 0 && row->use == BLOCK_MANY && !draft.within)
        draft_trace(draft, row->field, term);
    for (size_t i = 0; i < blocks.count; i++) {
        const char *path =
            row->use == BLOCK_ONE ? row->field : text_format(term->arena, "%s.%zu", row->field, i);
        put_rows(plain, draft_within(draft, path), row->rows, blocks.items[i]);
    }
}

static void put_value(const Plain *plain, Draft draft, const BlockRow *row, Term *term)
{
    Putting putting = {plain, row};
    if (row->fallback && (term->value->kind == VALUE_NULL || text_equal(term_string(term), "")))
        term = term_derive(value_string(term->arena, row->fallback), TERMS(term));
    if (row->use == BLOCK_MAP) {
        term = term_if_set(block_convert(draft, term, &type_string_map));
    } else if (row->use == BLOCK_STRINGS) {
        Term *checked = block_convert(draft, term, &type_string_list);
        term =
            term_is_unknown(checked) ? checked : term_distinct(term_map(term, spelled, &putting));
        term = term_if_set(term);
    } else {
        term = spelled(term, &putting);
    }
    draft_put(draft, row->field, row->create_only ? cluster_create_only(term) : term,
              row->use == BLOCK_SENT ? row->as : AS_JSON);
}

static void put_rows(const Plain *plain, Draft draft, const BlockRow *rows, Term *scope)
{
    for (const BlockRow *row = rows; row->name; row++) {
        if (row->rows)
            put_blocks(plain, draft, row, term_member(scope, row->name));
        else if (row->use != BLOCK_READ && row->use != BLOCK_UNSENT)
            put_value(plain, draft, row, term_member(scope, row->name));
    }
}

void block_put_rows(const Plain *plain)
{
    put_rows(plain, plain->draft, plain->kind->arguments, plain->draft.render->inputs);
}

void block_finish(const Plain *plain)
{
    const char *const *attributes = plain->kind->computed;
    Render *render = plain->draft.render;
    const Resource *resource = draft_finish(plain->draft);
    if (!attributes)
        return;
    Reading live = lookup_lasting(render->arena, render->world, resource);
    for (; *attributes; attributes += 2)
        render_output(render, attributes[0],
                      render_live(render, live, attributes[1], term_text(render->arena, "")));
}
