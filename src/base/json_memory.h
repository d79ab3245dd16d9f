/*
 * json_memory.h: where jansson's memory comes from.
 *
 * A document is thousands of small pieces, and malloc and free took a tenth of a plan. They also
 * let jansson fail, which it reports as bad syntax or by leaving a member out.
 */
#pragma once

/* Call it before any JSON is made. From then on, only one thread may make or free any. */
void json_memory_install(void);
