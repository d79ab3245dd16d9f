/*
 * http.h: the two loopback ports. One thread serves both; a reply that has to wait blocks no other.
 */
#pragma once

#include "emulator/core/cloud.h"

typedef struct ServerOptions {
    int port;               /* 0 for any */
    const char *state_file; /* NULL to keep nothing */
    bool watch_stdin;
} ServerOptions;

/* Prints the base URL, then serves until standard input closes, if that is watched. Returns an exit
 * status, having said what went wrong. */
int http_serve(Cloud *cloud, const ServerOptions *options);
