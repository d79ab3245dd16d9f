/*
 * authority.h: the certificate authority of every emulated cluster. Its keys are made on first use.
 */
#pragma once

#include "emulator/core/call.h"

/* Both in PEM. */
typedef struct Identity {
    const char *key;
    const char *certificate;
} Identity;

/* What a cluster reports as its CA: base64 of PEM. */
const char *authority_certificate(Call *call);

/* For the TLS port. */
Identity authority_server_identity(Arena *arena, Cloud *cloud);
