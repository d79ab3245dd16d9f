#include "report/rules.h"

#include "base/text.h"
#include "check/rules.h"

/* In the order of their bits. */
static const char *const sources[][2] = {
    {"API", "The description of Google's API, in its discovery documents."},
    {"docs", "Google's documentation."},
    {"report", "GKE's own refusal, as quoted in a public bug report."},
    {"provider", "The source or documentation of Terraform's providers."},
    {"module", "The source of the Terraform module."},
    {"unconfirmed", "Second-hand knowledge, which never makes an error."},
};

static void add_row(Buf *buf, const Rule *rule)
{
    static const char *const levels[] = {
        [LEVEL_ERROR] = "error", [LEVEL_WARNING] = "warning", [LEVEL_GRADED] = "either"};
    Strings names = {0};
    for (size_t i = 0; i < COUNT_OF(sources); i++)
        if (rule->sources & 1U << i)
            VEC_PUSH(buf->arena, &names, sources[i][0]);
    buf_printf(buf, "| `%s` | %s | %s | %s |\n", rule->name, levels[rule->level], rule->about,
               strings_join(buf->arena, &names, ", "));
}

void rules_markdown(Buf *buf)
{
    static const char header[] = "| Rule | Level | What it asks | Source |\n|---|---|---|---|\n";
    buf_add(buf, "# Rules\n\n"
                 "`validate`, `plan` and `apply` hold these rules against every call, defaults "
                 "included.\nA rule of level \"either\" gives an error where the evidence is firm, "
                 "and else a warning.\n[validate.md](validate.md) says how to switch one off. "
                 "`gkeform validate -rules` prints this page.\n\n## GKE's rules\n\n");
    buf_add(buf, header);
    for (size_t i = 0; i < RULE_COUNT; i++)
        add_row(buf, &rules[i]);
    buf_add(buf,
            "\n## The module's interface\n\nThe errors among these cannot be switched off.\n\n");
    buf_add(buf, header);
    for (const Rule *rule = binding_rules; rule->name; rule++)
        add_row(buf, rule);
    buf_add(buf, "\n## Sources\n\nNo rule was tried against Google by this project.\n\n"
                 "| Source | Meaning |\n|---|---|\n");
    for (size_t i = 0; i < COUNT_OF(sources); i++)
        buf_printf(buf, "| %s | %s |\n", sources[i][0], sources[i][1]);
}
