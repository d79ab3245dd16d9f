/* A long wait for an operation, against a server of the test's own on loopback. */
#include "tests/unit/unit.h"

#include <arpa/inet.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "cloud/operation.h"

/* An hour, at one poll in five seconds. */
enum { POLLS = 720, SETTLED_AFTER = 20 };

static void answer_polls(int listener)
{
    int peer = accept(listener, NULL, NULL);
    char request[4096];
    for (int poll = 1; read(peer, request, sizeof request) > 0; poll++) {
        SCRATCH_ARENA(scratch);
        const char *body = poll > POLLS ? "{\"status\":\"DONE\"}" : "{\"status\":\"RUNNING\"}";
        file_write_open(
            peer, bytes_of(text_format(scratch, "HTTP/1.1 200 OK\r\nContent-Length: %zu\r\n\r\n%s",
                                       strlen(body), body)));
    }
}

typedef struct Waiting {
    Arena *arena;
    Watch watch;
    size_t polls;
    size_t settled; /* the bytes in use early on */
    bool done;
} Waiting;

static void polled(void *context, const OperationState *state)
{
    (void)state;
    Waiting *waiting = context;
    if (++waiting->polls == SETTLED_AFTER)
        waiting->settled = arena_used(waiting->arena);
    /* An operation that has not begun yet is polled without a pause. */
    waiting->watch.started = clock_ticks() + 1000;
}

static void ended(void *context, WatchEnd end, const char *why)
{
    (void)why;
    ((Waiting *)context)->done = end == WATCH_DONE;
}

static void an_hour_of_polls_takes_no_memory(void **state)
{
    int listener = socket(AF_INET, SOCK_STREAM, 0);
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    assert_int_equal(bind(listener, (struct sockaddr *)&address, size), 0);
    assert_int_equal(listen(listener, 1), 0);
    assert_int_equal(getsockname(listener, (struct sockaddr *)&address, &size), 0);
    pid_t server = fork();
    if (server == 0) {
        answer_polls(listener);
        _exit(0);
    }
    close(listener);
    setenv("GKEFORM_ENDPOINT", text_format(*state, "http://127.0.0.1:%d", ntohs(address.sin_port)),
           1);

    /* Anything else that a poll kept, the leak checker would report. */
    Waiting waiting = {arena_new()};
    Client *client = client_new(waiting.arena, NULL, &(ClientSettings){0});
    waiting.watch = (Watch){client, {API_CONTAINER, "/v1/o"}, INT64_MAX, polled, ended, &waiting};
    operation_watch(&waiting.watch);
    while (client_turn(client, 1000))
        continue;
    size_t used = arena_used(waiting.arena);
    arena_free(waiting.arena);
    waitpid(server, NULL, 0);
    assert_true(waiting.done);
    assert_int_equal(waiting.polls, POLLS);
    assert_int_equal(used, waiting.settled);
}

int main(void)
{
    const struct CMUnitTest tests[] = {UNIT(an_hour_of_polls_takes_no_memory)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
