/*
 * job.h: the work behind an operation.
 *
 * A handler judges a request at once, and notes the objects that will result. They are stored when
 * the job's time is up. Jobs are data and nothing runs between requests, so a job outlives a
 * restart.
 */
#pragma once

#include "emulator/core/call.h"

typedef enum JobStyle {
    JOB_GKE,
    JOB_COMPUTE,
    JOB_LONG_RUNNING, /* google.longrunning.Operation */
} JobStyle;

typedef struct Job {
    const char *target; /* the full name of what it works on */
    const char *type;
    JobStyle style;
    double seconds;    /* how long Google takes */
    json_t *done;      /* the objects to store, by full name; null removes one */
    json_t *failed;    /* the same, if it fails */
    json_t *afterward; /* the same, `seconds_afterward` after it has succeeded */
    double seconds_afterward;
    json_t *response; /* for JOB_LONG_RUNNING */
} Job;

Job job_new(Call *call, JobStyle style, const char *type, const char *target, double seconds);

/* Stores `operation` under `name`, to be completed when the job ends. Returns the running job. */
json_t *job_start(Call *call, const Job *job, const char *name, json_t *operation);

/* Stores the objects of `done` now, as the world does with no operation. */
void job_skip(Cloud *cloud, const Job *job);

/* Ends the jobs whose time is up. */
void jobs_advance(Cloud *cloud);

/* Ends, ahead of its time, what is left to do after operations on `target`. */
void jobs_finish_early(Cloud *cloud, const char *target);

/* Running jobs by their operation's name, each with `target`, `type`, `start` and `end`. */
json_t *jobs_running(Cloud *cloud);

/* The first running job with exactly that target, or NULL. */
json_t *job_on(Cloud *cloud, const char *target);

size_t jobs_stalled(Cloud *cloud);
void jobs_release(Cloud *cloud);
