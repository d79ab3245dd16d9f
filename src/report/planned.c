#include "report/planned.h"

#include "report/markdown.h"
#include "report/style.h"

/* A real directory can leave hundreds of blocks; -json lists them all. */
enum { MOST_LEFT_SHOWN = 8 };

/* The addresses of what is left to Terraform, as a list for each reason. */
static Map left_by_reason(Arena *arena, const Wanted *wanted)
{
    Map groups = {0};
    VEC_EACH(left, &wanted->left) {
        if (!map_has(&groups, left->reason))
            map_put(arena, &groups, left->reason, ARENA_NEW(arena, Strings));
        Strings *addresses = map_get(&groups, left->reason);
        VEC_PUSH(arena, addresses, left->address);
    }
    return groups;
}

static void describe_left(Buf *out, const Style *style, const Wanted *wanted, bool markdown)
{
    Arena *arena = out->arena;
    Map groups = left_by_reason(arena, wanted);
    MAP_EACH(group, &groups) {
        const Strings *addresses = group->value;
        const char *indent = markdown ? "- " : "    ";
        style_paint(out, style, COLOR_DIM, "Left to Terraform, because %s:", group->key);
        buf_add(out, markdown ? "\n\n" : "\n");
        size_t shown = addresses->count > MOST_LEFT_SHOWN + 1 ? MOST_LEFT_SHOWN : addresses->count;
        for (size_t i = 0; i < shown; i++)
            buf_printf(out, "%s%s\n", indent,
                       markdown ? markdown_code(arena, addresses->items[i], false)
                                : text_printable(arena, addresses->items[i], false));
        if (shown < addresses->count)
            buf_printf(out, "%sand %zu more\n", indent, addresses->count - shown);
        buf_add(out, "\n");
    }
}

json_t *planned_json(Arena *arena, const Planned *planned, PlanView view)
{
    json_t *document = report_plan_json(arena, planned->plan, view);
    json_t *list = json_array_at(document, "left_to_terraform");
    VEC_EACH(left, &planned->wanted->left)
        json_array_append(list, json_build(arena, "{s:s, s:s}", "address", left->address, "reason",
                                           left->reason));
    return document;
}

void planned_text(Buf *out, const Planned *planned, PlanView view)
{
    describe_left(out, &(Style){.color = view.color}, planned->wanted, false);
    report_plan_text(out, planned->plan, view);
}

void planned_markdown(Buf *out, const Planned *planned, PlanView view)
{
    describe_left(out, &(Style){0}, planned->wanted, true);
    report_plan_markdown(out, planned->plan, view);
}
