/*
 * pairings.h: settings that need or exclude each other, as rows that features.c applies.
 */
#pragma once

#include "base/diag.h"

typedef enum Owner { CLUSTER, POOL } Owner;

/* Holds when the field is on or, with `equals`, has that value. */
typedef struct Condition {
    Owner owner;
    const char *path;
    const char *equals; /* in any case; "false" stands for a written false */
    bool if_absent;     /* it also holds when the field is left to GKE */
} Condition;

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): in the order that a row is read */
typedef struct Pairing {
    Condition first;
    enum { NEEDS, EXCLUDES } relation;
    Condition second;
    Severity severity;
    const char *message;
    enum { ANY_MODE, STANDARD_ONLY } modes;
} Pairing;

/* Ends with a zero row. */
extern const Pairing pairings[];
