/*
 * schema.h: the blocks of Terraform's own language, and what each may hold.
 */
#pragma once

#include "lang/syntax/parse.h"

/* The arguments of a `module` block that are not the module's inputs. */
extern const char *const module_meta_arguments[];

/* The arguments and blocks of a resource that are not the provider's. */
extern const char *const resource_meta_arguments[];

/* How a file in JSON syntax is cut into blocks. */
const BlockShape *schema_json_shapes(void);

/* Says whether `block` may stand at the top of a file, with the right labels. Reports if not. */
bool schema_check_header(Diags *diags, const Block *block);

/* Reports what a top-level block holds but must not, or lacks. An override may lack anything. */
void schema_check_content(Diags *diags, const Block *block, bool is_override);

/* Reports arguments and blocks that are not listed. NULL admits all of its kind. */
void schema_check_body(Diags *diags, const Body *body, const char *const *arguments,
                       const char *const *blocks);
