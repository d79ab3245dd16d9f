/*
 * task_gate.h: takes a task through the gate of resource/gate.h.
 */
#pragma once

#include "engine/task.h"

/*
 * Begins a new attempt, and calls `then` to send the task's step once its successors can take over;
 * otherwise the task fails. `then` is also called with a resize in that step's place.
 */
void task_pass_gate(Task *task, HttpTimer *then);

/* After the write by which the gate grew a successor: goes back to the task's own step. */
void task_return_to_gate(Task *task);
