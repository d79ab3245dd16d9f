/*
 * signals.h: holds signals back while files are in a state that must not be left behind.
 */
#pragma once

#include <signal.h>

sigset_t signals_block(void);
void signals_restore(const sigset_t *before);

/* A signal that arrives before the end of the scope takes effect there. */
#define BLOCK_SIGNALS() \
    __attribute__((cleanup(signals_restore), unused)) sigset_t blocked_ = signals_block()
