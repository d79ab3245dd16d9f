/*
 * address.h: Terraform addresses as text, such as
 * module.gke["eu"].google_container_cluster.primary.
 *
 * Every address that config/ hands out is spelled the way Terraform prints it, so equal addresses
 * are equal strings.
 */
#pragma once

#include "lang/address_step.h"
#include "lang/syntax/syntax.h"

/* Returns `prefix`.`rest`, or `rest` alone when `prefix` is the root module's empty address. */
const char *address_join(Arena *arena, const char *prefix, const char *rest);

/* Returns `address`["key"], quoted as Terraform quotes it. */
const char *address_with_key(Arena *arena, const char *address, const char *key);

/* Returns `address` with every instance key dropped: the name of the block in the files. */
const char *address_without_keys(Arena *arena, const char *address);

/* Returns `text`, an address as a person typed it, in Terraform's spelling; NULL if it is none. */
const char *address_normalize(Arena *arena, const char *text);

/* The same for a reference with literal keys, in native syntax or in a JSON string. */
const char *address_from_expr(Arena *arena, const Expr *expr);
