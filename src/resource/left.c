#include "resource/left.h"

#include "resource/compare.h"

enum { MOST_NAMED = 10 };

static const struct {
    const char *rule, *summary;
} reasons[] = {
    [LEFT_SET_ELSEWHERE] = {"set-elsewhere", "Settings from elsewhere stay"},
    [LEFT_DEFAULT_CHANGED] = {"default-changed", "A default was changed outside these files"},
    [LEFT_OWNER_UNKNOWN] = {"set-elsewhere", "Settings of unknown origin stay"},
    [LEFT_FIXED] = {"fixed-at-creation", "Setting cannot be changed any more"},
    [LEFT_NO_DEFAULT] = {"no-default", "Removed setting keeps its value"},
    [LEFT_NEWER] = {"no-downgrade", "Version is not lowered"},
    [LEFT_BETA] = {"beta-setting-stays", "A beta setting stays as it is"},
    [LEFT_UNDECIDED] = {"left-as-it-is", "Setting is left as it is"},
};

const char *left_rule(WhyLeft why)
{
    return reasons[why].rule;
}

/* A pool's successor starts at the version that runs. */
bool left_stays(const Change *change, const LeftDifference *left)
{
    return change->action != ACTION_REPLACE || left->why == LEFT_UNDECIDED ||
           (left->why == LEFT_NEWER && change->kind->replace);
}

bool change_leaves(const Change *change, WhyLeft why)
{
    VEC_EACH(left, &change->left)
        if (left->why == why && left_stays(change, left))
            return true;
    return false;
}

bool change_leaves_mismatch(const Change *change)
{
    VEC_EACH(left, &change->left)
        if (left->why != LEFT_SET_ELSEWHERE && left_stays(change, left))
            return true;
    return false;
}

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

/* One warning for all that was left for this reason, since none of it has a line in the files. */
static void report_unwritten(Arena *arena, Change *change, WhyLeft why, const char *advice)
{
    Strings names = {0};
    VEC_EACH(left, &change->left)
        if (left->why == why)
            add_names(arena, change, &left->difference, &names);
    if (!names.count)
        return;
    if (names.count > MOST_NAMED) {
        names.items[MOST_NAMED - 1] = text_format(arena, "%zu more", names.count - MOST_NAMED + 1);
        names.count = MOST_NAMED;
    }
    bool lost = change->action == ACTION_REPLACE;
    change_notice(arena, change, NULL, reasons[why].rule,
                  lost ? "Settings from elsewhere will be lost" : reasons[why].summary,
                  "In %s, these files do not account for %s. %s", change->address,
                  strings_prose(arena, &names, "and"),
                  lost ? "The replacement will not have that, unless you write it in the files."
                       : advice);
}

/* Why an edit is not carried out, or NULL if the difference comes from no edit. */
static const char *edit_detail(Arena *arena, const Change *change, const LeftDifference *left)
{
    const Difference *difference = &left->difference;
    const char *input = change_input(change, setting_path(difference));
    const char *noun = change->kind->noun;
    switch (left->why) {
    case LEFT_SET_ELSEWHERE:
    case LEFT_DEFAULT_CHANGED:
    case LEFT_OWNER_UNKNOWN:
        break;
    case LEFT_FIXED:
        return text_format(arena,
                           "%s is fixed when the %s is created, so %s keeps the value that it has. "
                           "To change it, give the %s a new name.",
                           input, noun, change->address, noun);
    case LEFT_NO_DEFAULT:
        return text_format(arena,
                           "The files no longer set %s, and it has no default to go back to, so %s "
                           "keeps the value that it has. To change it, write the value that you "
                           "want.",
                           input, change->address);
    case LEFT_NEWER:
        return text_format(
            arena,
            "%s now asks for an older version than the %s that %s runs. A version is "
            "a minimum, and %s.",
            input, json_text_at(difference->before, ""), change->address,
            difference->field->flags & FIELD_CAN_GO_BACK
                ? "a pool goes back only for one below the version that was last applied"
                : "no apply lowers a control plane's");
    case LEFT_BETA:
        return text_format(
            arena,
            "%s was set through a beta variant, and this variant can neither see nor "
            "change it. To switch it off, first apply the beta variant without it.",
            difference->path);
    case LEFT_UNDECIDED:
        return difference->origin->left_reason;
    }
    return NULL;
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
    report_unwritten(arena, change, LEFT_SET_ELSEWHERE,
                     "gkeform leaves that as it is. Once you write a setting in the files and "
                     "apply, it is theirs to change or remove.");
    report_unwritten(arena, change, LEFT_DEFAULT_CHANGED,
                     "The cloud no longer has the module's default. Terraform would put it back; "
                     "gkeform leaves it until you write the value that you want.");
    report_unwritten(arena, change, LEFT_OWNER_UNKNOWN,
                     "The record does not say whether gkeform set that, so it stays. To be rid of "
                     "it, write it in the files, apply, and then remove it.");
    VEC_EACH(left, &change->left) {
        const char *detail = edit_detail(arena, change, left);
        if (detail && left_stays(change, left) &&
            (!left->difference.key || !is_repeat(change, left)))
            change_notice(arena, change,
                          left->why == LEFT_BETA ? NULL : setting_path(&left->difference),
                          reasons[left->why].rule, reasons[left->why].summary, "%s", detail);
    }
}
