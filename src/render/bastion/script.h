/*
 * script.h: the bastion's start-up script, from data/bastion/ and the block's values.
 */
#pragma once

#include "base/text.h"

/* Where the VM's proxy for the Kubernetes API listens, on its loopback address. */
enum { BASTION_PROXY_PORT = 8888 };

typedef struct BastionScript {
    const char *cluster; /* its id */
    const char *extra;   /* the user's own script, or NULL */

    /* With no secret there is no agent, and the script has no word of one. */
    const char *agent_secret; /* projects/P/secrets/N/versions/NUMBER */
    const char *agent_name;
    const char *agent_image;
    const char *agent_address;
    bool agent_vm_account;
} BastionScript;

const char *bastion_script(Arena *arena, const BastionScript *script);

/* Whether two scripts were made from the same values, by whichever release. */
bool bastion_scripts_agree(Arena *arena, const char *a, const char *b);
