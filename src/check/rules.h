/*
 * rules.h: the one table of rules. Findings, the listing and docs/rules.md all read it.
 */
#pragma once

typedef enum RuleId {
    RULE_ADDRESS_OVERLAP,
    RULE_AUTHORIZED_NETWORK,
    RULE_AUTO_UPGRADE_IN_CHANNEL,
    RULE_AUTOPROVISIONING_LIMITS,
    RULE_AUTOSCALING_LIMITS,
    RULE_BLANK_INPUT,
    RULE_BOOT_DISK,
    RULE_CLUSTER_NAME,
    RULE_CONFIDENTIAL_MACHINE,
    RULE_CONFIG_MAP,
    RULE_CONFLICTING_SETTINGS,
    RULE_CONTROL_PLANE_RANGE,
    RULE_DEFAULT_POOL_NAME,
    RULE_DEPRECATED_RESOURCE_TYPE,
    RULE_DOCKER_BRIDGE_RANGE,
    RULE_DROPPED_ATTRIBUTE,
    RULE_DUPLICATE_CLUSTER,
    RULE_FAILS_IN_TERRAFORM,
    RULE_GPU,
    RULE_INVALID_CHOICE,
    RULE_INVALID_FORMAT,
    RULE_INVALID_NAME,
    RULE_KUBERNETES_VERSION,
    RULE_LOCAL_SSD,
    RULE_LOCATION,
    RULE_MACHINE_TYPE,
    RULE_MAINTENANCE_EXCLUSION,
    RULE_MAINTENANCE_TIME,
    RULE_MAINTENANCE_WINDOW,
    RULE_METADATA,
    RULE_MISSING_LOCATION,
    RULE_MISSING_PREREQUISITE,
    RULE_NAME_NOT_LINK,
    RULE_NO_EFFECT,
    RULE_NO_SUCH_POOL,
    RULE_NO_SYSTEM_POOL,
    RULE_NODE_LABEL,
    RULE_OUT_OF_RANGE,
    RULE_POOL_NAME,
    RULE_PUBLIC_AUTHORIZED_NETWORK,
    RULE_RANGE_CAPS_GROWTH,
    RULE_RANGE_NOT_FOUND,
    RULE_RANGE_REUSED,
    RULE_RANGE_SIZE,
    RULE_RANGE_TOO_SMALL,
    RULE_RESOURCE_LABEL,
    RULE_RETIRED_VALUE,
    RULE_SERVICES_RANGE_REQUIRED,
    RULE_SUBNETWORK_MISMATCH,
    RULE_SYSCTL,
    RULE_TAINT,
    RULE_UNKNOWN_POOL_KEY,
    RULE_UNTYPED_VARIABLE,
    RULE_UNUSED_SERVICE_ACCOUNT,
    RULE_COUNT,
} RuleId;

typedef enum RuleLevel {
    LEVEL_ERROR,
    LEVEL_WARNING,
    LEVEL_GRADED, /* an error where the evidence is firm, else a warning */
} RuleLevel;

/* What a rule rests on. */
enum {
    SOURCE_API = 1 << 0,
    SOURCE_DOCS = 1 << 1,
    SOURCE_REPORT = 1 << 2,
    SOURCE_PROVIDER = 1 << 3,
    SOURCE_MODULE = 1 << 4,
    SOURCE_UNCONFIRMED = 1 << 5,
};

typedef struct Rule {
    const char *name; /* stable: users write it after -ignore */
    RuleLevel level;
    unsigned sources;
    const char *summary; /* of a finding */
    const char *about;   /* what holds when the rule is met; may have `code spans` */
} Rule;

extern const Rule rules[RULE_COUNT];

/* What is reported as a call is bound to its release, before any rule. Ends with a zero row. */
extern const Rule binding_rules[];
