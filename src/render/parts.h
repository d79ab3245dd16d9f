/*
 * parts.h: notes what a resource's id and paths were built from, for the checks.
 */
#pragma once

#include "render/draft.h"

/* Like merely looking at `term`, this does not count it as read. */
void draft_note_part(Draft draft, Part part, const Term *term);
