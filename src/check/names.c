/*
 * names.c: the names of the cluster, its pools and all that is named after them.
 */
#include <string.h>

#include "check/finding.h"
#include "check/shape.h"
#include "resource/kinds.h"

enum {
    LONGEST_GKE_NAME = 40,

    SHORTEST_ACCOUNT_ID = 6,
    LONGEST_ACCOUNT_ID = 30,
};

/* Reports a name that is there and malformed. Returns whether it is sound. */
static bool check_name(Checker *checker, RuleId rule, const Fact *name, size_t longest,
                       const char *noun)
{
    const char *text = json_string_value(name->json);
    const char *problem = text ? shape_name(checker->arena, text, longest) : NULL;
    if (problem)
        finding(checker, rule, FACTS(name), "The %s %s %s.", noun, fact_value(checker, name),
                problem);
    return !problem;
}

static bool check_pool_name(Checker *checker, const Resource *pool)
{
    const Fact *name = fact_field(checker, pool, "name");
    if (!name->json)
        name = fact_traced(checker, pool, "name", pool->key);
    bool suffixed = pool->key && !text_equal(pool->key, name->text);
    if (suffixed) /* the suffix is random, and messages should not be */
        name =
            fact_traced(checker, pool, "name", text_format(checker->arena, "%s-xxxx", pool->key));
    if (!check_name(checker, RULE_POOL_NAME, name, LONGEST_GKE_NAME,
                    suffixed ? "pool name, with its suffix," : "pool name"))
        return false;
    if (name->text && strlen(name->text) == LONGEST_GKE_NAME)
        finding_graded(checker, RULE_POOL_NAME, SEVERITY_WARNING, FACTS(name),
                       "The pool name %s has 40 characters, and GKE asks for fewer. Shorten it.",
                       fact_value(checker, name));

    const Resource *cluster = checker->cluster;
    if (text_equal(name->text, "default-pool") && cluster && !cluster->remove_default_pool)
        finding(checker, RULE_DEFAULT_POOL_NAME,
                FACTS(name, fact_input(checker, "remove_default_node_pool")),
                "The cluster comes with a pool called \"default-pool\", so this one fails after "
                "the cluster is built. Rename it, or set remove_default_node_pool = true.");
    return true;
}

/* The module's own tags start with gke-NAME, and repeat any fault of the names. */
static void check_tags(Checker *checker, const Resource *resource, const char *pattern,
                       bool names_sound)
{
    const Fact *cluster_name = fact_cluster(checker, "name");
    const char *own =
        text_format(checker->arena, "gke-%s", cluster_name->text ? cluster_name->text : "");
    const char *pool_tag =
        text_format(checker->arena, "%s-%s", own, resource->key ? resource->key : "");
    FactList tags = fact_matches(checker, resource, pattern);
    VEC_EACH(tag, &tags) {
        const char *text = (*tag)->text;
        if (!text_equal(text, pool_tag) && !text_equal(text, own))
            check_name(checker, RULE_INVALID_NAME, *tag, LONGEST_COMPUTE_NAME, "network tag");
        else if (names_sound && strlen(text) > LONGEST_COMPUTE_NAME)
            finding(checker, RULE_INVALID_NAME,
                    FACTS(fact_field(checker, resource, "name"), cluster_name),
                    "The module tags these nodes \"%s\", which has %zu characters; the limit is "
                    "%d. Shorten the name of the pool or of the cluster.",
                    text, strlen(text), LONGEST_COMPUTE_NAME);
    }
}

static void check_account(Checker *checker, const Resource *account, bool cluster_name_sound)
{
    const Fact *id = fact_input(checker, "service_account_name");
    if (!id->text && account->id && cluster_name_sound) {
        const char *email = text_last_part(account->id, '/');
        id = fact_traced(checker, account, "id",
                         text_copy_n(checker->arena, email, strcspn(email, "@")));
        /* The id's own origin may be the project. */
        const Fact *source = fact_input(checker, "gcp_sa_name");
        source = source->text ? source : fact_input(checker, "name");
        id = text_equal(source->text, id->text) ? source : id;
    }
    if (id->text &&
        check_name(checker, RULE_INVALID_NAME, id, LONGEST_ACCOUNT_ID, "service account id") &&
        strlen(id->text) < SHORTEST_ACCOUNT_ID)
        finding(checker, RULE_INVALID_NAME, FACTS(id),
                "The service account id %s needs at least %d characters.", fact_value(checker, id),
                SHORTEST_ACCOUNT_ID);

    const Fact *other = fact_input(checker, "service_account");
    if (checker->cluster && other->text && !text_equal(other->text, "create"))
        finding(checker, RULE_UNUSED_SERVICE_ACCOUNT,
                FACTS(other, fact_input(checker, "create_service_account")),
                "The nodes run as %s, yet the module also creates an account and gives the "
                "grants to that one. Set create_service_account = false.",
                fact_value(checker, other));
}

/* Nothing can be planned without these, so the finding cannot be switched off. */
static void check_not_blank(Checker *checker, const char *input)
{
    const Fact *fact = fact_input(checker, input);
    const ReleaseInput *declared = release_input(checker->rendered->bound->newest, input);
    if (fact->text || !declared || declared->fallback)
        return;
    const Declaration *variable = finding_placeholder(checker, fact);
    const char *remedy =
        variable ? text_format(checker->arena, ", as with -var '%s=...'", variable->name) : "";
    Diag *diag = finding(checker, RULE_BLANK_INPUT, FACTS(fact),
                         "%s, and the cluster cannot be named without it. Give it a value%s.",
                         fact_clause(checker, fact), remedy);
    if (diag)
        diag->ignorable = false;
}

static void check_project(Checker *checker, const char *input)
{
    const Fact *project = fact_input(checker, input);
    /* An old project's id starts with its organisation's domain and a colon. */
    const char *id = project->text ? text_last_part(project->text, ':') : NULL;
    if (id && !shape_only(id, LOWER_CASE DIGITS "-"))
        finding_graded(checker, RULE_INVALID_FORMAT, SEVERITY_WARNING, FACTS(project),
                       "%s, but it takes a project's id, of lower-case letters, digits and "
                       "hyphens, and not its display name or path.",
                       fact_clause(checker, project));
}

static void check_workload_pool(Checker *checker)
{
    const Fact *pool = fact_cluster(checker, "workloadIdentityConfig.workloadPool");
    const Fact *project = fact_input(checker, "project_id");
    if (!text_ends(pool->text, ".svc.id.goog") || !project->text || strchr(project->text, ':'))
        return;
    const char *own = text_format(checker->arena, "%s.svc.id.goog", project->text);
    if (shape_only(project->text, DIGITS) && text_equal(pool->text, own))
        finding_graded(checker, RULE_INVALID_FORMAT, SEVERITY_WARNING, FACTS(project, pool),
                       "project_id is a project's number, and the workload pool is named after "
                       "its id. Give the id.");
    else if (!shape_only(project->text, DIGITS) && !text_equal(pool->text, own))
        finding_graded(checker, RULE_INVALID_FORMAT, SEVERITY_WARNING, FACTS(pool, project),
                       "%s, but a cluster can use only its own project's pool, \"%s\".",
                       fact_clause(checker, pool), own);
}

void check_names(Checker *checker)
{
    if (checker->cluster) {
        check_not_blank(checker, "project_id");
        check_not_blank(checker, "name");
        check_project(checker, "project_id");
        check_project(checker, "network_project_id");
        check_workload_pool(checker);
    }
    bool sound = check_name(checker, RULE_CLUSTER_NAME, fact_cluster(checker, "name"),
                            LONGEST_GKE_NAME, "cluster name");
    VEC_EACH(each, &checker->rendered->resources) {
        const Resource *resource = *each;
        const Kind *kind = resource->kind;
        if (kind == &cluster_kind)
            check_tags(checker, resource, "nodePoolAutoConfig.networkTags.tags.*", sound);
        else if (kind == &node_pool_kind)
            check_tags(checker, resource, "config.tags.*",
                       check_pool_name(checker, resource) && sound);
        else if (kind == &service_account_kind)
            check_account(checker, resource, sound);
        else if (sound && (kind == &network_kind || kind == &subnetwork_kind ||
                           kind == &firewall_kind || kind == &router_kind || kind == &nat_kind))
            check_name(checker, RULE_INVALID_NAME, fact_field(checker, resource, "name"),
                       LONGEST_COMPUTE_NAME, "name");
    }
}
