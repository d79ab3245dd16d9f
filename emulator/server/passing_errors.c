#include "emulator/server/passing_errors.h"

#define WRITE "^(POST|PUT|PATCH|DELETE) "
#define GKE_WRITE WRITE "/v1[a-z0-9]*/projects/[^/]+/locations/[^/]+/clusters"
#define COMPUTE_WRITE                                                                        \
    WRITE "/compute/.*/(networks|subnetworks|firewalls|routers|addresses|instanceTemplates)" \
          "(/[^/]+)?$"
#define ACTIVATION "^POST .*/services.*:(enable|batchEnable|disable)$"
#define NOT_READY "The resource 'projects/p/global/networks/n' is not ready"
#define ANOTHER_ACTIVATION                                                             \
    "Another activation or deactivation is in progress for the following service(s): " \
    "compute.googleapis.com"

struct PassingError {
    const char *kind; /* if it ends in "_later", the request is accepted and its operation fails */
    const char *requests; /* a pattern for "METHOD PATH" */
    Problem problem;
    const char *message;
    const char *reason;     /* in place of the problem's own */
    const char *error_info; /* the reason of an ErrorInfo */
};

/* The words are those that the provider's retries look for, or that Google's manual quotes. */
static const PassingError errors[] = {
    {"account_not_visible", "^POST .*/serviceAccounts/.*:setIamPolicy$", PROBLEM_DENIED,
     "Permission 'iam.serviceAccounts.setIamPolicy' denied on resource (or it may not exist)."},
    {"activation_fails_later", ACTIVATION,
     .message =
         "[service x encountered internal error: subject: \"160009\"] with failed services [x]"},
    {"activation_in_progress", ACTIVATION, PROBLEM_PRECONDITION, ANOTHER_ACTIVATION},
    {"activation_precondition", ACTIVATION, PROBLEM_PRECONDITION, "Precondition check failed."},
    {"cluster_busy", GKE_WRITE "/", PROBLEM_PRECONDITION,
     "Cluster is currently being created, deleted, updated or repaired and cannot be updated."},
    {"cluster_operation_running", GKE_WRITE "/", PROBLEM_PRECONDITION,
     "Operation operation-1-ended is currently upgrading cluster c. Please wait and try again once "
     "it is done."},
    {"operation_in_progress", COMPUTE_WRITE, PROBLEM_EXISTS, "Another operation is in progress.",
     "operationInProgress"},
    {"operation_not_found", "^GET .*/operations/[^/]+$", PROBLEM_NOT_FOUND,
     "The operation was not found."},
    {"operations_quota", COMPUTE_WRITE, PROBLEM_DENIED, "Rate Limit Exceeded",
     .error_info = "CONCURRENT_OPERATIONS_QUOTA_EXCEEDED"},
    {"peering_busy", COMPUTE_WRITE, PROBLEM_INVALID,
     "There is a peering operation in progress on the local or peer network. Try again later."},
    {"policy_conflict", "^POST .*:setIamPolicy$", PROBLEM_ABORTED,
     "There were concurrent policy changes. Please retry the whole read-modify-write with "
     "exponential backoff."},
    {"pool_precondition", GKE_WRITE "/[^/]+/nodePools", PROBLEM_PRECONDITION,
     "The cluster cannot take this request now."},
    {"quota_per_minute", " /compute/", PROBLEM_DENIED,
     "Quota exceeded for quota metric 'Queries' and limit 'Queries per minute' of service "
     "'compute.googleapis.com' for consumer 'project_number:1'."},
    {"resource_not_ready", COMPUTE_WRITE, PROBLEM_NOT_READY, NOT_READY},
    {"resource_not_ready_later", COMPUTE_WRITE, .message = NOT_READY},
    {"too_many_operations", GKE_WRITE "/", PROBLEM_TOO_MANY,
     "Too many operations: cluster \"c\" hits the concurrent operations quota 5, please try again "
     "later."},
};

const PassingError *passing_error_named(const char *kind)
{
    for (size_t i = 0; i < COUNT_OF(errors); i++)
        if (text_equal(errors[i].kind, kind))
            return &errors[i];
    return NULL;
}

bool passing_error_fits(const PassingError *error, Call *call)
{
    return tree_text_matches(call_format(call, "%s %s", call->method, call->path), error->requests);
}

bool passing_error_admits(const PassingError *error, Call *call)
{
    if (text_ends(error->kind, "_later")) {
        json_put_text(call->cloud->next_job_fault, "failure", error->message);
        return true;
    }
    call_fail(call, error->problem, "%s", error->message);
    if (error->reason)
        json_put_text(call->reply, "error.errors.0.reason", error->reason);
    if (error->error_info)
        call_explain(call, "googleapis.com", error->error_info);
    return false;
}
