/*
 * remedy.h: a rule's advice, from an API field to the names that this user writes.
 *
 * One rule says "set addonsConfig.httpLoadBalancing.disabled to false". That reads
 * `http_load_balancing = true` in a call of the root module, and
 * `addons_config.http_load_balancing.disabled = false` in one of gke-standard-cluster:
 *
 *     Advice advice = remedy_set(checker, pool, "config.diskType", "\"pd-ssd\"");
 *     remedy_attach(checker, finding(checker, RULE, FACTS(disk), "Why.%s", advice.sentence),
 * advice);
 */
#pragma once

#include "check/fact.h"

/* Where the variant or release cannot write the field, there is no action and no sentence. */
typedef struct Advice {
    Remedy remedy;
    const char *name;     /* disk_type */
    const char *words;    /* disk_type = "pd-ssd"; the name alone if there is no value */
    const char *sentence; /* starts with a space: Set disk_type = "pd-ssd". */
} Advice;

/* `value` is HCL. NULL asks for the input's default if that is not blank, else for any value. */
Advice remedy_set(const Checker *checker, const Resource *resource, const char *path,
                  const char *value);
Advice remedy_remove(const Checker *checker, const Resource *resource, const char *path);

/* A new value, as HCL, for the very input, list item or map entry that `fact` is blamed on. */
Advice remedy_replace(const Checker *checker, const Fact *fact, const char *value);

/* What the user writes for a field; failing that, what it came from, or its API name. */
const char *remedy_name(const Checker *checker, const Resource *resource, const char *path);

/* Returns `diag`, which may be NULL. A finding about a sensitive value gets no remedy. */
Diag *remedy_attach(Checker *checker, Diag *diag, Advice advice);
