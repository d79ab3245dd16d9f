/*
 * versions.h: Kubernetes versions and release channels.
 */
#pragma once

enum { NO_MINOR = -1 };

/* The X of 1.X, or NO_MINOR. A prefix with a final dot, as version filters are written, passes. */
long version_minor(const char *version);
