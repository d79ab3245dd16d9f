#include "engine/interrupt.h"

#include <signal.h>
#include <stddef.h>

#include "base/vec.h"

/* A signal handler can reach nothing but a global. */
static volatile sig_atomic_t requested;

static void note(int number)
{
    (void)number;
    requested = 1;
}

void interrupt_catch(void)
{
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    /* Without SA_RESTART, so that a wait or a question ends at once. */
    struct sigaction action = {.sa_handler = note, .sa_flags = (int)SA_RESETHAND};
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        struct sigaction before;
        sigaction(signals[i], NULL, &before);
        if (signals[i] != SIGHUP || before.sa_handler != SIG_IGN) /* as under nohup */
            sigaction(signals[i], &action, NULL);
    }
}

bool interrupt_requested(void)
{
    return requested;
}
