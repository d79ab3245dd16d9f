/*
 * http_transfer.h: one request put into libcurl's terms, and its reply taken out. http.c runs them.
 */
#pragma once

#include "cloud/http.h"
#include "cloud/libcurl.h"

/* The caller sets `arena`, and must not move the struct once it is prepared. */
typedef struct Transfer {
    Arena *arena;
    HttpReply reply;
    CURL *easy; /* NULL until prepared */

    const Libcurl *curl;
    struct curl_slist *headers;
    struct curl_slist *connect_to;
    char error[CURL_ERROR_SIZE];
    Buf body;
    size_t limit;
    bool too_long;
} Transfer;

/* Makes `easy`, ready to run. The request is copied. */
void transfer_prepare(Transfer *transfer, const Libcurl *curl, const HttpRequest *request);

/* Fills in `reply`, once libcurl has ended the transfer with `result`. */
void transfer_conclude(Transfer *transfer, CURLcode result);

/* Frees what libcurl holds for a prepared transfer. `reply` lasts as long as the arena. */
void transfer_release(Transfer *transfer);
