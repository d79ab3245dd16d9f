#include "cloud/kubeconfig.h"

#include <yaml.h>

/* libyaml names a document's nodes by number, from one. Adding one may move the others. */
typedef int Node;

static Node add_text(yaml_document_t *document, const char *text, yaml_scalar_style_t style)
{
    return yaml_document_add_scalar(document, NULL, (const yaml_char_t *)text, -1, style);
}

static const char *text_of(yaml_document_t *document, Node id)
{
    const yaml_node_t *node = yaml_document_get_node(document, id);
    return node && node->type == YAML_SCALAR_NODE ? (const char *)node->data.scalar.value : NULL;
}

static bool is_kind(yaml_document_t *document, Node id, yaml_node_type_t type)
{
    const yaml_node_t *node = yaml_document_get_node(document, id);
    return node && node->type == type;
}

static yaml_node_pair_t *pair_of(yaml_document_t *document, Node id, const char *key)
{
    if (!is_kind(document, id, YAML_MAPPING_NODE))
        return NULL;
    const yaml_node_t *node = yaml_document_get_node(document, id);
    for (yaml_node_pair_t *pair = node->data.mapping.pairs.start;
         pair < node->data.mapping.pairs.top; pair++)
        if (text_equal(text_of(document, pair->key), key))
            return pair;
    return NULL;
}

static Node member(yaml_document_t *document, Node mapping, const char *key)
{
    const yaml_node_pair_t *pair = pair_of(document, mapping, key);
    return pair ? pair->value : 0;
}

static Node set_member(yaml_document_t *document, Node mapping, const char *key, Node value)
{
    yaml_node_pair_t *pair = pair_of(document, mapping, key);
    if (pair)
        pair->value = value;
    else
        yaml_document_append_mapping_pair(document, mapping,
                                          add_text(document, key, YAML_PLAIN_SCALAR_STYLE), value);
    return value;
}

/* Strings are quoted, so that none can be read back as a number or a boolean. */
static Node add_node(yaml_document_t *document, const json_t *json)
{
    if (json_is_string(json))
        return add_text(document, json_string_value(json), YAML_DOUBLE_QUOTED_SCALAR_STYLE);
    if (json_is_array(json)) {
        Node list = yaml_document_add_sequence(document, NULL, YAML_BLOCK_SEQUENCE_STYLE);
        for (size_t i = 0; i < json_array_size(json); i++)
            yaml_document_append_sequence_item(document, list,
                                               add_node(document, json_array_get(json, i)));
        return list;
    }
    Node mapping = yaml_document_add_mapping(document, NULL, YAML_BLOCK_MAPPING_STYLE);
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach((json_t *)json, key, value)
        set_member(document, mapping, key, add_node(document, value));
    return mapping;
}

/* The entry called `name` in the root's `list`, made if need be. 0 if that is no list. */
static Node entry_of(Arena *arena, yaml_document_t *document, const char *list, const char *name)
{
    Node entries = member(document, 1, list);
    if (!entries || text_in(text_of(document, entries), WORDS("", "null", "~")))
        entries = set_member(document, 1, list, add_node(document, json_new_array(arena)));
    if (!is_kind(document, entries, YAML_SEQUENCE_NODE))
        return 0;

    yaml_node_t *node = yaml_document_get_node(document, entries);
    for (const Node *item = node->data.sequence.items.start; item < node->data.sequence.items.top;
         item++)
        if (text_equal(text_of(document, member(document, *item, "name")), name))
            return *item;
    node->data.sequence.style = YAML_BLOCK_SEQUENCE_STYLE;
    Node entry = add_node(document, json_build(arena, "{s:s}", "name", name));
    yaml_document_append_sequence_item(document, entries, entry);
    return entry;
}

/* kubectl does not insist on `kind`, so a file without it is judged by its other keys. */
static bool is_kubeconfig(yaml_document_t *document)
{
    if (!is_kind(document, 1, YAML_MAPPING_NODE))
        return false;
    const char *kind = text_of(document, member(document, 1, "kind"));
    if (kind)
        return text_equal(kind, "Config");
    const yaml_node_t *root = yaml_document_get_root_node(document);
    for (const yaml_node_pair_t *pair = root->data.mapping.pairs.start;
         pair < root->data.mapping.pairs.top; pair++)
        if (!text_in(text_of(document, pair->key),
                     WORDS("apiVersion", "clusters", "contexts", "current-context", "extensions",
                           "preferences", "users")))
            return false;
    return true;
}

static bool merge(Arena *arena, yaml_document_t *document, const KubeContext *context)
{
    if (!yaml_document_get_root_node(document))
        add_node(document, json_build(arena, "{s:s, s:s}", "apiVersion", "v1", "kind", "Config"));
    if (!is_kubeconfig(document))
        return false;
    Node cluster = entry_of(arena, document, "clusters", context->name);
    Node link = entry_of(arena, document, "contexts", context->name);
    Node user = entry_of(arena, document, "users", context->name);
    if (!cluster || !link || !user)
        return false;

    const char *namespace =
        text_of(document, member(document, member(document, link, "context"), "namespace"));
    json_t *names = json_build(arena, "{s:s, s:s, s:s*}", "cluster", context->name, "user",
                               context->name, "namespace", namespace);
    set_member(document, cluster, "cluster", add_node(document, context->cluster));
    set_member(document, user, "user", add_node(document, context->user));
    set_member(document, link, "context", add_node(document, names));
    set_member(document, 1, "current-context", add_node(document, json_at(names, "cluster")));
    return true;
}

static int write_piece(void *buf, unsigned char *piece, size_t size)
{
    buf_add_n(buf, (const char *)piece, size);
    return 1;
}

/* Also deletes the document. */
static const char *print(Arena *arena, yaml_document_t *document)
{
    Buf text = {.arena = arena};
    __attribute__((cleanup(yaml_emitter_delete))) yaml_emitter_t emitter;
    yaml_emitter_initialize(&emitter);
    yaml_emitter_set_output(&emitter, write_piece, &text);
    yaml_emitter_set_width(&emitter, -1);
    yaml_emitter_set_unicode(&emitter, 1);
    return yaml_emitter_dump(&emitter, document) && yaml_emitter_close(&emitter) ? buf_text(&text)
                                                                                 : NULL;
}

const char *kubeconfig_merge(Arena *arena, Bytes old, const KubeContext *context,
                             const char **problem)
{
    __attribute__((cleanup(yaml_parser_delete))) yaml_parser_t parser;
    __attribute__((cleanup(yaml_document_delete))) yaml_document_t document = {0};
    __attribute__((cleanup(yaml_document_delete))) yaml_document_t second = {0};
    yaml_parser_initialize(&parser);
    yaml_parser_set_input_string(&parser, (const unsigned char *)(old.data ? old.data : ""),
                                 old.length);
    if (!yaml_parser_load(&parser, &document) || !yaml_parser_load(&parser, &second)) {
        *problem = text_format(arena, "line %zu is not YAML: %s", parser.problem_mark.line + 1,
                               parser.problem);
        return NULL;
    }
    *problem = "it does not have the shape of a kubeconfig";
    if (yaml_document_get_root_node(&second) && !text_equal(text_of(&second, 1), ""))
        *problem = "it holds more than one YAML document";
    else if (merge(arena, &document, context))
        return print(arena, &document);
    return NULL;
}
