#include "emulator/core/places.h"
#include "emulator/identity/identity.h"

static json_t *get_project(Call *call)
{
    if (!call->project)
        return call_fail(call, PROBLEM_INVALID, "Request contains an invalid argument.");
    return json_build(call->arena, "{s:s,s:s,s:s,s:s}", "projectNumber",
                      project_number(call, call->project), "projectId", call->project,
                      "lifecycleState", "ACTIVE", "name", call->project);
}

static json_t *project_policy(Call *call)
{
    return get_project(call) ? policy_answer(call, call->name) : NULL;
}

static json_t *effective_org_policy(Call *call)
{
    const char *name = tree_text_or(call->body, "constraint", "");
    const char *constraint = text_after(name, "constraints/");
    if (!constraint || !get_project(call))
        return call_fail(call, PROBLEM_INVALID, "Request contains an invalid argument.");
    json_t *policy = json_build(call->arena, "{s:s}", "constraint", name);
    tree_patch(policy, org_policy(call, constraint));
    return policy;
}

static const Route routes[] = {
    {"GET", "projects/*", get_project, "resourcemanager.projects.get"},
    {"POST", "projects/*:getIamPolicy", project_policy, "resourcemanager.projects.getIamPolicy",
     "cloudresourcemanager.GetIamPolicyRequest", .reads = true},
    {"POST", "projects/*:setIamPolicy", project_policy, "resourcemanager.projects.setIamPolicy",
     "iam.SetIamPolicyRequest"},
    {"POST", "projects/*:testIamPermissions", project_policy, NULL, "iam.TestIamPermissionsRequest",
     .reads = true},
    {"POST", "projects/*:getEffectiveOrgPolicy", effective_org_policy, "orgpolicy.policy.get",
     "cloudresourcemanager.GetEffectiveOrgPolicyRequest", .reads = true},
    {0},
};

const Service project_service = {"cloudresourcemanager.googleapis.com", WORDS("/v1/"), routes};
