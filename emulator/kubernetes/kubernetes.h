/*
 * kubernetes.h: the few Kubernetes objects that come with a cluster, served on the TLS port.
 */
#pragma once

#include "emulator/core/route.h"

extern const Service kubernetes_service;
