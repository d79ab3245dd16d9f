#include "project/ignore.h"

#include <ctype.h>
#include <string.h>

#include "base/suggest.h"
#include "check/rules.h"

static const char MARK[] = "gkeform:ignore";

/* The names in a list such as "a, b". Words after the list are a reason. */
static Strings names_in(Arena *arena, const char *list)
{
    Strings names = {0};
    Strings items = text_split(arena, list, ',');
    VEC_EACH(item, &items) {
        const char *text = text_trim(arena, *item);
        const char *name = text_copy_n(arena, text, strcspn(text, " \t*"));
        if (*name)
            VEC_PUSH(arena, &names, name);
        if (!text_equal(name, text))
            break;
    }
    return names;
}

static bool list_names(Arena *arena, const char *list, const char *rule)
{
    Strings names = names_in(arena, list);
    return strings_contain(&names, rule) || strings_contain(&names, "all");
}

/* The list in the line's ignore comment, or "". */
static const char *list_on(Arena *arena, Range line)
{
    /* A generated line may be huge, with a finding at each item. A comment is near its end. */
    enum { SEARCHED = 2048 };
    const char *end = line.source->text + line.end;
    const char *start = end - (line.end - line.start < SEARCHED ? line.end - line.start : SEARCHED);
    const char *mark = memmem(start, (size_t)(end - start), MARK, strlen(MARK));
    const char *before = mark;
    while (mark && before > start && isblank((unsigned char)before[-1]))
        before--;
    bool in_comment =
        mark && ((before - start >= 1 && before[-1] == '#') ||
                 (before - start >= 2 && before[-2] == '/' && strchr("/*", before[-1])));
    if (!in_comment)
        return "";
    mark += strlen(MARK);
    return text_copy_n(arena, mark, (size_t)(end - mark));
}

static bool is_comment(Range line)
{
    const char *text = line.source->text + line.start;
    text += strspn(text, " \t");
    return *text == '#' || text_starts(text, "//");
}

static bool comment_covers(Arena *arena, Range range, const char *rule)
{
    size_t own = range.source ? source_line_of(range.source, range.start) : 0;
    for (size_t number = own; number > 0; number--) {
        Range line = source_line(range.source, number);
        if (number < own && !is_comment(line))
            break;
        if (list_names(arena, list_on(arena, line), rule))
            return true;
    }
    return false;
}

bool ignore_covers(const Strings *lists, const Diag *diag, Range call)
{
    if (diag->severity == SEVERITY_ERROR && !diag->ignorable)
        return false;
    SCRATCH_ARENA(scratch);
    VEC_EACH(list, lists)
        if (list_names(scratch, *list, diag->rule))
            return true;
    return comment_covers(scratch, diag->range, diag->rule) ||
           comment_covers(scratch, diag->use, diag->rule) ||
           comment_covers(scratch, call, diag->rule);
}

static void check_names(Arena *arena, Diags *diags, Range range, const char *list)
{
    Strings names = names_in(arena, list);
    VEC_EACH(name, &names) {
        if (text_equal(*name, "all") || rule_named(*name))
            continue;
        Strings known = {0};
        for (const Rule *rule = rules; rule->name; rule++)
            VEC_PUSH(arena, &known, rule->name);
        const char *hint = suggest_sentence(arena, *name, &known);
        Diag *diag = diag_warning(diags, range, "unknown-rule", "No such rule",
                                  "No rule is called \"%s\", so this switches nothing off.%s",
                                  *name, *hint ? hint : " `gkeform validate -rules` lists them.");
        diag->secret = true; /* the rest of the line may hold anything */
    }
}

void ignore_check_flags(Diags *diags, const Strings *lists)
{
    SCRATCH_ARENA(scratch);
    VEC_EACH(list, lists)
        check_names(scratch, diags, NO_RANGE, *list);
}

void ignore_check_comments(Diags *diags, const Source *source)
{
    for (const char *mark = strstr(source->text, MARK); mark;) {
        SCRATCH_ARENA(scratch);
        Range line = source_line(source, source_line_of(source, (size_t)(mark - source->text)));
        check_names(scratch, diags, line, list_on(scratch, line));
        mark = strstr(mark + strcspn(mark, "\n"), MARK);
    }
}
