/*
 * interrupt.h: Ctrl-C as a request to stop cleanly.
 */
#pragma once

#include <stdbool.h>

/* From now on, the first SIGINT, SIGTERM or SIGHUP is only noted. A second of its kind kills. */
void interrupt_catch(void);

bool interrupt_requested(void);
