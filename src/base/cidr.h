/*
 * cidr.h: IPv4 address ranges.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/arena.h"

typedef struct Cidr {
    uint32_t address; /* as written, so host bits may be set */
    int prefix;
} Cidr;

/* Reads "10.0.0.0/8". NULL and a bare address are refused. */
bool cidr_parse(const char *text, Cidr *cidr);
const char *cidr_text(Arena *arena, Cidr cidr);

uint32_t cidr_first(Cidr cidr);
uint64_t cidr_size(Cidr cidr);
bool cidr_overlap(Cidr a, Cidr b);
bool cidr_contains(Cidr outer, Cidr inner);
