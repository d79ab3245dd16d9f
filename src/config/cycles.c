#include "config/cycles.h"

#include "config/address.h"
#include "config/graph.h"

enum { UNSEEN, ON_PATH, CLEARED };
enum { NAMES_SHOWN = 12 };

typedef struct Visit {
    Vertex *vertex;
    size_t next_edge;
} Visit;

typedef VEC(Visit) Path;

static void report_cycle(Graph *graph, const Path *path, const Vertex *again)
{
    size_t start = path->count - 1;
    while (path->items[start].vertex != again)
        start--;

    Strings names = {0};
    Range range = NO_RANGE;
    for (size_t i = start; i < path->count && names.count < NAMES_SHOWN; i++) {
        const Vertex *vertex = path->items[i].vertex;
        if (!vertex->declaration)
            continue;
        VEC_PUSH(graph->arena, &names,
                 address_join(graph->arena, vertex->node->address, vertex->declaration->address));
        range = range.source ? range : vertex->declaration->range;
    }
    diag_error(graph->diags, range, "cycle", "Cycle",
               "These depend on each other, so none can come first: %s. Remove one reference.",
               strings_join(graph->arena, &names, ", "));
}

/* Depth first, with a path of its own, since a chain of locals can be longer than any stack. */
static void search_from(Graph *graph, Vertex *first, Path *path)
{
    bool reported = false;
    first->mark = ON_PATH;
    VEC_PUSH(graph->arena, path, (Visit){.vertex = first});
    while (path->count > 0) {
        Visit *visit = &path->items[path->count - 1];
        const Vertices *edges = graph_edges(graph, visit->vertex);
        if (visit->next_edge == visit->vertex->firm_count) {
            visit->vertex->mark = CLEARED;
            path->count--;
            continue;
        }
        Vertex *next = edges->items[visit->next_edge++];
        if (next->mark == ON_PATH && !reported) {
            report_cycle(graph, path, next);
            reported = true;
        } else if (next->mark == UNSEEN) {
            next->mark = ON_PATH;
            VEC_PUSH(graph->arena, path, (Visit){.vertex = next});
        }
    }
}

void cycles_check(Arena *arena, Diags *diags, const Tree *tree)
{
    Graph *graph = graph_new(arena, diags, tree);
    Path path = {0};
    VEC_EACH(entry, &tree->nodes) {
        const Node *node = *entry;
        for (size_t i = 0; node->kind == NODE_FILES && i < node->module->declaration_count; i++) {
            Vertex *vertex = graph_vertex(graph, node, node->module->declarations[i]);
            if (vertex->mark == UNSEEN)
                search_from(graph, vertex, &path);
        }
    }
}
