/*
 * unchanged.h: `ignore_changes` on the arguments that make up an object's name.
 *
 * Terraform plans with the old value of an ignored argument, so editing one renames nothing.
 */
#pragma once

#include "render/render.h"

/*
 * The arguments that keep their old values, as an object; NULL if there are none. `written` is the
 * block rendered as it stands.
 */
const Value *unchanged_arguments(const RenderContext *context, const ConfigResource *block,
                                 const Resource *written);

/*
 * Whether the block, rendered with those arguments, names an object that stays. As in Terraform,
 * one that is gone or must be replaced anyway is made as it is written.
 */
bool unchanged_lasts(const RenderContext *context, const Rendered *kept);
