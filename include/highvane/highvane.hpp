// The C++ API, but for vulkan.h, which needs Vulkan's headers. Start with renderer.h and scene.h.
#pragma once

#include <highvane/error.h>
#include <highvane/files.h>
#include <highvane/renderer.h>
#include <highvane/streamer.h>
#include <highvane/window.h>
