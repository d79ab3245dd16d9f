/*
 * ci_log.h: keeps text that gkeform prints from being obeyed by a CI runner that reads its log.
 */
#pragma once

#include "base/text.h"

/*
 * Escapes one character of each command: `::NAME::` at the start of a line, for GitHub Actions, and
 * `##[`, `##vso[` or `##teamcity[` anywhere. The escape is \uXXXX, so that a string in JSON or HCL
 * keeps its value. Returns `text` itself if there is none.
 */
const char *ci_log_escape(Arena *arena, const char *text);
