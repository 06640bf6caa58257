/* The C API, for C99 and for any language that can call it. It mirrors the C++ API, whose headers say what each member
 * and function means; these say only what differs. docs/c-api.md is the guide.
 *
 * - A function that can fail returns an hv_status, and then changes nothing. hv_last_error() gives the message.
 * - A description starts with `struct_size`, so that it can grow. Fill it with its `_init` function, and then set what
 *   you need. Do that also for one that a getter fills in. In an array, the first one's size is the stride of all.
 * - The library copies what it is given. Text is UTF-8, and a null pointer stands for none.
 * - Pointers that a getter gives hold until their owner changes, or this thread calls that getter again.
 * - Each `_destroy` takes null. Objects can be destroyed in any order.
 *
 * highvane/c/vulkan.h has the part that names Vulkan's types. */
#ifndef HIGHVANE_H
#define HIGHVANE_H

#include <highvane/c/assets.h>
#include <highvane/c/cache.h>
#include <highvane/c/cells.h>
#include <highvane/c/landscape.h>
#include <highvane/c/regions.h>
#include <highvane/c/renderer.h>
#include <highvane/c/scene.h>
#include <highvane/c/sprites.h>

#endif
