#include "base/request.h"

static const char *const services[] = {
    [API_CONTAINER] = "container.googleapis.com",
    [API_COMPUTE] = "compute.googleapis.com",
    [API_IAM] = "iam.googleapis.com",
    [API_RESOURCE_MANAGER] = "cloudresourcemanager.googleapis.com",
    [API_SERVICE_USAGE] = "serviceusage.googleapis.com",
    [API_GKE_HUB] = "gkehub.googleapis.com",
    [API_SECRET_MANAGER] = "secretmanager.googleapis.com",
    [API_STORAGE] = "storage.googleapis.com",
    [API_USER_INFO] = "openidconnect.googleapis.com",
    [API_KUBERNETES] = "kubernetes",
};

const char *api_service(Api api)
{
    return services[api];
}
