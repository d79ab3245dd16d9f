/*
 * request.h: a call to an API as data, which pure code can build and a plan can show.
 */
#pragma once

#include "base/json.h"

typedef enum Api {
    API_CONTAINER,
    API_COMPUTE,
    API_IAM,
    API_RESOURCE_MANAGER,
    API_SERVICE_USAGE,
    API_GKE_HUB,
    API_SECRET_MANAGER,
    API_STORAGE,
    API_USER_INFO,
    API_KUBERNETES,
} Api;

enum { API_COUNT = API_KUBERNETES + 1 };

typedef struct Request {
    Api api;
    const char *method;
    const char *path;         /* from the host on, escaped, with any query: "/v1/projects/p/..." */
    json_t *body;             /* NULL for none */
    const char *content_type; /* NULL for application/json */
    const char *cluster;      /* for API_KUBERNETES: "projects/P/locations/L/clusters/C" */
    bool secret;              /* neither the body nor the reply may be shown or stored */
} Request;

typedef VEC(Request) Requests;

/* The service's name, which is also its host: "container.googleapis.com". */
const char *api_service(Api api);
