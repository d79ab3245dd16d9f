/*
 * Each line is a request, "METHOD TARGET BODY", to an emulator with a small world. A target under
 * /api/ goes to the Kubernetes port. Every request must get a status, and every error a message.
 */
#include <stdlib.h>
#include <string.h>

#include "emulator/server/exchange.h"
#include "emulator/server/world.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum { MOST_REQUESTS = 24 };

/* A ready-made CA saves making keys for each input. */
static const char world[] =
    "{\"operation_ms\": 0, \"buckets\": [\"bucket\"], \"kubernetes\": {\"ca_certificate\": \"\"},"
    " \"clusters\": [{\"project\": \"p\", \"location\": \"us-east1\","
    " \"cluster\": {\"name\": \"c\"}}]}";

static const char *next_word(Arena *arena, const char **line)
{
    size_t length = strcspn(*line, " ");
    const char *word = text_copy_n(arena, *line, length);
    *line += length + ((*line)[length] == ' ');
    return word;
}

static void serve(Cloud *cloud, const char *line)
{
    SCRATCH_ARENA(arena);
    const char *method = next_word(arena, &line);
    const char *target = next_word(arena, &line);
    Call *call = call_new(arena, cloud, method, target);

    /* Control routes store what they are given unchecked, by design. */
    if (text_starts(target, "/_emulator/"))
        return;
    call->content = bytes_of(line);
    call->kubernetes = text_starts(target, "/api/");
    json_put_text(call->headers, "authorization", "Bearer fake");
    json_put_text(call->headers, "metadata-flavor", "Google");
    json_put_text(call->headers, "content-type",
                  text_contains(target, "fieldManager") ? "application/apply-patch+yaml"
                                                        : "application/merge-patch+json");
    exchange_end(exchange_begin(call));

    bool explained = call->bytes.length > 0 || call->status == 204 || call->status == 200;
    if (!call->hang_up && (call->status < 200 || call->status > 499 || !explained))
        abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    SCRATCH_ARENA(arena);
    Cloud *cloud = cloud_new(arena);
    Strings lines = text_split(arena, text_copy_n(arena, (const char *)data, size), '\n');

    cloud->assume = size % 2 == 0;
    if (!world_add(call_new(arena, cloud, "POST", ""), json_parse(arena, bytes_of(world), NULL)))
        abort();
    for (size_t i = 0; i < lines.count && i < MOST_REQUESTS; i++)
        serve(cloud, lines.items[i]);
    return 0;
}
