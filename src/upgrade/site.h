/*
 * site.h: the steps of upgrading one module block. Private to upgrade/.
 */
#pragma once

#include "catalog/interface.h"
#include "upgrade/upgrade.h"

/* How the block's `source` and `version` must read afterwards. NULL leaves one as it is. */
typedef struct SourceAndVersion {
    const char *source, *version;
} SourceAndVersion;

/* target.c: sets the start and returns the version to reach. False after an error. */
bool site_choose_target(Arena *arena, Diags *diags, const UpgradeRequest *request, Site *site,
                        Version *target, SourceAndVersion *updated);

/* Asks for -from if a call that would stay where it is sets an input that is gone there. */
void site_check_start(Arena *arena, Catalog *catalog, Site *site);
/* Whether a call that the rules have run on is newer than -from says. If so, it is reported. */
bool site_contradicts_from(Arena *arena, Site *site, const Release *target);

/* rewrite.c: sets the text, unless something is in the way, and adds the changes as findings. */
void site_rewrite(Arena *arena, Site *site, SourceAndVersion updated);
/* The last release whose rewrite left its comment in the block; zero if there is none. */
Version site_rewritten_through(Arena *arena, const Site *site);

/* findings.c. Adds a finding for a caller, or for all if it is NULL, joining it to an equal one. */
Finding *site_add_finding(Arena *arena, Site *site, const Caller *caller, Finding finding);
/* Whether some finding has this topic. */
bool site_has_topic(const Site *site, const char *topic);
/* Asks for the value of an input that the files leave unknown. */
void site_ask_for_value(Arena *arena, Site *site, const Caller *caller, const char *input);
/* Adds what a rule's outcome means for one caller, beyond any rewrite. */
void site_report_rule(Arena *arena, Site *site, const Caller *caller, size_t index);

void finding_add_pool(Arena *arena, Finding *finding, const PoolPlace *pool);
void finding_add_step(Arena *arena, Finding *finding, const Caller *caller, StateStep step);
/* The address of the module that holds the caller's resources. */
const char *caller_state_module(Arena *arena, const Caller *caller);

/* keepers.c: adds a finding if an update variant would pick new names for its pools. */
void site_compare_keepers(Arena *arena, Site *site, const Caller *caller);

/* release_changes.c: adds the findings that follow from the releases table rather than from a rule.
 */
void site_compare_releases(Arena *arena, Site *site, const Caller *caller);

/* references.c: reads all the files of a root once, for the questions below. */
const Mentions *mentions_collect(Arena *arena, const Config *config);
/* The FindFileCondition of a Caller, which is the context. */
Range caller_find_file_condition(const void *context, const MigrationRule *rule);
/* Where the files read one of the call's outputs, or no range. */
Range caller_reads_output(const Caller *caller, const char *output);

/* upgrade.c. */
BindArguments call_bind_arguments(Arena *arena, const Call *call);
BindArguments migration_arguments(const Migration *migration);
/* The calls of a root, those without instances too. Other calls' outputs are unknown to them. */
const Call *const *root_calls(Arena *arena, Diags *diags, const UpgradeRoot *root, size_t *count);
