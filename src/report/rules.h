/*
 * rules.h: the table of rules as Markdown, which is also docs/rules.md.
 */
#pragma once

#include "base/buf.h"

void rules_markdown(Buf *buf);
