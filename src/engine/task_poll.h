/*
 * task_poll.h: the last part of a task: waiting until what it wrote is ready for use.
 */
#pragma once

#include "engine/task.h"

/* The write is through. Follows the step's `poll`, if it has one, and then ends the task. */
void task_written(Task *task);
