#include "online/online.h"

#include "online/log_secrets.h"

typedef struct Pass {
    Online *online;
    OnlineVisit *visit;
    void *context;
    Wanted *wanted;
} Pass;

static bool run_pass(void *context, Arena *arena, Diags *diags)
{
    Pass *pass = context;
    pass->wanted = wanted_start(arena, pass->online->project, pass->online->world);
    pass->visit(pass->context, pass->wanted);
    log_secrets_of_resources(pass->online->log, &pass->wanted->resources);
    if (!world_has_unanswered(pass->online->world))
        wanted_report(pass->wanted, diags);
    return true;
}

Wanted *online_settle(Online *online, Diags *diags, OnlineVisit *visit, void *context)
{
    Pass pass = {online, visit, context};
    return cloud_settle(&online->cloud, diags, run_pass, &pass) ? pass.wanted : NULL;
}
