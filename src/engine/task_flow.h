/*
 * task_flow.h: how a task pauses, tries again and gives up. Private to the task files.
 */
#pragma once

#include "engine/task.h"

enum {
    MOST_FAULTS = 9,
    MOST_FAULTS_AFTER_CREATE = 24, /* some minutes, for a new account or API to become usable */
};

Client *task_client(const Task *task);

/* Sets what progress shows beside the step. */
void task_say(Task *task, const char *detail);

/* Each of these ends the task. */
PRINTF_LIKE(2, 3) void task_fail(Task *task, const char *format, ...);
void task_fail_on(Task *task, const Reply *reply);
void task_time_out(Task *task);

/* Empties the arena of the last attempt, so that a long wait takes no more memory than a short. */
Arena *task_begin_attempt(Task *task);

/* Calls `next` after a while, unless the step's time is up. */
void task_pause(Task *task, int64_t milliseconds, HttpTimer *next);

/* After a fault that may pass: calls `next`, unless there have been `most` already. */
void task_retry(Task *task, const Reply *reply, int most, HttpTimer *next);

/*
 * After no Kubernetes endpoint answered. GKE takes a zonal control plane down to resize or update
 * it, often just after a create, so this waits while the cluster says that it is busy. Otherwise it
 * calls `again` once, and the next time fails.
 */
void task_await_control_plane(Task *task, const Reply *reply, HttpTimer *again);

/* Whether a read was answered, with the object or with a 404. If not, deals with the reply. */
bool task_is_answer(Task *task, const Reply *reply, HttpTimer *again);

/* The object in such an answer; NULL for a 404. */
const json_t *task_object_in(const Reply *reply);
