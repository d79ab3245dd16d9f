/*
 * yaml_scalar.h: which value a YAML scalar stands for. Terraform mixes YAML 1.1, where `no` and
 * `on` are bools, with 1.2, where `017` is seventeen.
 */
#pragma once

#include "base/file.h"
#include "lang/value.h"

/* `tag` is the full tag or NULL. Returns NULL if the text does not suit the tag. */
const Value *yaml_scalar_value(Arena *arena, Bytes text, const char *tag, bool quoted);
