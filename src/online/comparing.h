/*
 * comparing.h: what Terraform will do to the plain clusters and pools that are not gkeform's.
 *
 * This is a plan of its own, made after gkeform's and only for showing, so nothing in it can stop
 * or join an apply.
 */
#pragma once

#include "online/planning.h"

/* Returns `own` with those changes added. What cannot be compared is a warning, never an error. */
Planned comparing_add(Online *online, Diags *diags, const Planned *own);
