/*
 * plan.h: a plan for people and for programs. No form of it holds a sensitive value.
 */
#pragma once

#include "plan/plan.h"

typedef struct PlanView {
    bool color;
    bool requests; /* -show-requests */
} PlanView;

/* Ends with the "Plan: ..." line, or is "No changes. ...". */
void report_plan_text(Buf *out, const Plan *plan, PlanView view);

void report_plan_markdown(Buf *out, const Plan *plan, PlanView view);

/* Terraform's plan document, with `impact`, `because` and `owner` on each resource change. */
json_t *report_plan_json(Arena *arena, const Plan *plan, PlanView view);
