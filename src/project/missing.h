/*
 * missing.h: values that a plan needs and that nothing supplies, each with the flag that would.
 */
#pragma once

#include "project/wanted.h"

typedef struct Missing {
    Wanted *wanted;        /* errors go to its diagnostics */
    const Map *unreadable; /* why a data source could not be read, by its address; may be NULL */
    bool variables_only;   /* before the cloud has been asked, only a variable is sure to be */
    Map reported;
} Missing;

/* Reports `unknown`, if it is a missing value that has not been reported. `user` needs it. */
void missing_report(Missing *missing, const Unknown *unknown, Range range, const char *user);

/* Reports all that the calls and resources lack, or those of them that `targets` names. */
void missing_report_all(Missing *missing, const Strings *targets);
