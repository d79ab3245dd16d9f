/*
 * grant.h: one member's role on a project, which many renderers need.
 */
#pragma once

#include "render/draft.h"

/* Fills in and finishes a draft of project_grant_kind. `project` is its bare id. */
Resource *grant_on_project(Draft draft, Term *project, Term *role, Term *member);

/*
 * Fills in and finishes a draft of service_identity_kind for the fleet service of `project`, and
 * returns the agent as an IAM member.
 */
Term *grant_fleet_agent(Draft draft, Term *project);
