#include "emulator/server/state_file.h"

#include <stdio.h>

#include "base/seal.h"

/* Those of Kubernetes and of Secret Manager, and what lies below the latter. */
static bool holds_secrets(const char *collection)
{
    return text_ends(collection, "/secrets") || text_contains(collection, "/secrets/");
}

const char *state_file_text(Arena *arena, const Cloud *cloud)
{
    json_t *state = json_keep(arena, json_copy(cloud->state));
    json_t *open = json_new_object(arena);
    json_t *secret = json_new_object(arena);
    const char *collection;
    json_t *members;

    json_object_foreach(json_at(state, "objects"), collection, members)
        json_object_set(holds_secrets(collection) ? secret : open, collection, members);
    json_put(state, "objects", open);
    if (json_object_size(secret) > 0)
        json_put_text(state, "sealed", seal_text(arena, json_print(arena, secret, JSON_COMPACT)));
    json_put_bool(state, "had_secrets", json_object_size(secret) > 0);
    return json_print(arena, state, JSON_COMPACT);
}

bool state_file_restore(Cloud *cloud, json_t *state)
{
    SCRATCH_ARENA(scratch);
    const char *secret = seal_open(scratch, json_text_at(state, "sealed"));
    if (secret)
        json_object_update(json_at(state, "objects"), json_parse(scratch, bytes_of(secret), NULL));
    else if (json_true_at(state, "had_secrets"))
        fputs("gkeform-emulator: the saved secrets are gone, because their key is not in "
              "$XDG_STATE_HOME/gkeform or ~/.local/state/gkeform\n",
              stderr);
    json_remove(state, "sealed");
    json_remove(state, "had_secrets");
    return cloud_restore(cloud, state);
}
