#include "project/ignore.h"

#include <string.h>

static const char MARK[] = "gkeform:ignore";

/* Whether a list such as "a, b" or "all" names `rule`. Words after the list are a reason. */
static bool list_names(Arena *arena, const char *list, const char *rule)
{
    Strings items = text_split(arena, list, ',');
    VEC_EACH(item, &items) {
        const char *text = text_trim(arena, *item);
        const char *name = text_copy_n(arena, text, strcspn(text, " \t"));
        if (text_equal(name, rule) || text_equal(name, "all"))
            return true;
        if (!text_equal(name, text))
            break;
    }
    return false;
}

static bool line_names(Arena *arena, const char *line, const char *rule)
{
    const char *mark = strstr(line, MARK);
    if (!mark)
        return false;
    const char *before = text_trim(arena, text_copy_n(arena, line, (size_t)(mark - line)));
    bool in_comment = text_ends(before, "#") || text_ends(before, "//") || text_ends(before, "/*");
    return in_comment && list_names(arena, mark + strlen(MARK), rule);
}

static bool comment_covers(Arena *arena, Range range, const char *rule)
{
    if (!range.source || !strstr(range.source->text, MARK))
        return false;
    size_t own = source_line_of(range.source, range.start);
    for (size_t line = own; line > 0; line--) {
        const char *text = text_trim(arena, range_text(arena, source_line(range.source, line)));
        if (line < own && *text != '#' && !text_starts(text, "//"))
            break;
        if (line_names(arena, text, rule))
            return true;
    }
    return false;
}

bool ignore_covers(const Strings *rules, const Diag *diag, Range call)
{
    if (diag->severity == SEVERITY_ERROR && !diag->ignorable)
        return false;
    SCRATCH_ARENA(scratch);
    VEC_EACH(list, rules)
        if (list_names(scratch, *list, diag->rule))
            return true;
    return comment_covers(scratch, diag->range, diag->rule) ||
           comment_covers(scratch, diag->use, diag->rule) ||
           comment_covers(scratch, call, diag->rule);
}
