#include "resource/left.h"

#include "resource/compare.h"

enum { MOST_NAMED = 10 };

/* The field, or for a key its map. */
static const char *setting_path(const Difference *difference)
{
    return difference->key ? difference->field->path : difference->path;
}

/* Adds `config.taints "dedicated"` for each key or item, or else the name of the input. */
static void add_names(Arena *arena, const Change *change, const Difference *difference,
                      Strings *names)
{
    const Field *field = difference->field;
    if (difference->sensitive || (!difference->key && !field->key))
        strings_add_once(arena, names, change_input(change, setting_path(difference)));
    else if (difference->key)
        VEC_PUSH(arena, names, text_format(arena, "%s \"%s\"", field->path, difference->key));
    for (size_t i = 0;
         field->key && !difference->sensitive && i < json_array_size(difference->before); i++)
        VEC_PUSH(arena, names,
                 text_format(arena, "%s \"%s\"", field->path,
                             json_text_at(json_array_get(difference->before, i), field->key)));
}

static void report_set_elsewhere(Arena *arena, Change *change)
{
    Strings names = {0};
    VEC_EACH(left, &change->left)
        if (left->why == LEFT_SET_ELSEWHERE)
            add_names(arena, change, &left->difference, &names);
    if (!names.count)
        return;
    if (names.count > MOST_NAMED) {
        names.items[MOST_NAMED - 1] = text_format(arena, "%zu more", names.count - MOST_NAMED + 1);
        names.count = MOST_NAMED;
    }
    bool lost = change->action == ACTION_REPLACE;
    change_notice(arena, change, NULL, "set-elsewhere",
                  lost ? "Settings from elsewhere will be lost" : "Settings from elsewhere stay",
                  "In %s, neither these files nor the record account for %s. %s", change->address,
                  strings_prose(arena, &names, "and"),
                  lost ? "The replacement will not have that, unless you write it in the files."
                       : "gkeform leaves that as it is. Once you write a setting in the files and "
                         "apply, it is theirs to change or remove.");
}

static void report_edit(Arena *arena, Change *change, const LeftDifference *left)
{
    const Difference *difference = &left->difference;
    const char *path = setting_path(difference);
    const char *input = change_input(change, path);
    const char *noun = change->kind->noun;
    switch (left->why) {
    case LEFT_SET_ELSEWHERE:
        break;
    case LEFT_FIXED:
        change_notice(arena, change, path, "fixed-at-creation",
                      "Setting cannot be changed any more",
                      "%s is fixed when the %s is created, so %s keeps the value that it has. To "
                      "change it, give the %s a new name.",
                      input, noun, change->address, noun);
        break;
    case LEFT_NO_DEFAULT:
        change_notice(arena, change, path, "no-default", "Removed setting keeps its value",
                      "The files no longer set %s, and it has no default to go back to, so %s "
                      "keeps the value that it has. To change it, write the value that you want.",
                      input, change->address);
        break;
    case LEFT_NEWER:
        change_notice(arena, change, path, "no-downgrade", "Version is not lowered",
                      "%s now asks for an older version than the %s that %s runs. gkeform never "
                      "lowers a control plane's version.",
                      input, json_text_at(difference->before, ""), change->address);
        break;
    case LEFT_BETA:
        change_notice(arena, change, NULL, "beta-setting-stays", "A beta setting stays as it is",
                      "%s was set through a beta variant, and this variant can neither see nor "
                      "change it. To switch it off, first apply the beta variant without it.",
                      path);
        break;
    case LEFT_UNDECIDED:
        change_notice(arena, change, path, "left-as-it-is", "Setting is left as it is", "%s",
                      difference->origin->left_reason);
        break;
    }
}

/* Whether an earlier key of the same map is left for the same reason. */
static bool is_repeat(const Change *change, const LeftDifference *left)
{
    for (const LeftDifference *other = change->left.items; other < left; other++)
        if (other->why == left->why && other->difference.field == left->difference.field)
            return true;
    return false;
}

void change_report_left(Arena *arena, Change *change)
{
    report_set_elsewhere(arena, change);
    VEC_EACH(left, &change->left)
        if ((change->action != ACTION_REPLACE || left->why == LEFT_UNDECIDED) &&
            (!left->difference.key || !is_repeat(change, left)))
            report_edit(arena, change, left);
}
