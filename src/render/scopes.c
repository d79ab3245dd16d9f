#include "render/scopes.h"

static const struct {
    const char *alias, *scope;
    bool usual;
} aliases[] = {
    {"bigquery", "bigquery"},
    {"cloud-platform", "cloud-platform"},
    {"cloud-source-repos", "source.full_control"},
    {"cloud-source-repos-ro", "source.read_only"},
    {"compute-ro", "compute.readonly"},
    {"compute-rw", "compute"},
    {"datastore", "datastore"},
    {"logging-write", "logging.write", true},
    {"monitoring", "monitoring", true},
    {"monitoring-read", "monitoring.read"},
    {"monitoring-write", "monitoring.write"},
    {"pubsub", "pubsub"},
    {"service-control", "servicecontrol", true},
    {"service-management", "service.management.readonly", true},
    {"sql", "sqlservice"},
    {"sql-admin", "sqlservice.admin"},
    {"storage-full", "devstorage.full_control"},
    {"storage-ro", "devstorage.read_only", true},
    {"storage-rw", "devstorage.read_write"},
    {"taskqueue", "taskqueue"},
    {"trace", "trace.append", true},
    {"useraccounts-ro", "cloud.useraccounts.readonly"},
    {"useraccounts-rw", "cloud.useraccounts"},
    {"userinfo-email", "userinfo.email"},
};

static const char *url_of(Arena *arena, size_t row)
{
    return text_format(arena, "https://www.googleapis.com/auth/%s", aliases[row].scope);
}

Term *scopes_of_gke(Arena *arena)
{
    Strings urls = {0};
    for (size_t i = 0; i < COUNT_OF(aliases); i++)
        if (aliases[i].usual)
            VEC_PUSH(arena, &urls, url_of(arena, i));
    return term_of(arena, value_string_list(arena, urls.items, urls.count));
}

static Term *spell_out(Term *scope, void *unused)
{
    (void)unused;
    for (size_t i = 0; i < COUNT_OF(aliases); i++)
        if (text_equal(term_string(scope), aliases[i].alias))
            return term_derive(value_string(scope->arena, url_of(scope->arena, i)), TERMS(scope));
    return scope;
}

Term *scopes_in_full(Term *scopes)
{
    return term_distinct(term_map(scopes, spell_out, NULL));
}
