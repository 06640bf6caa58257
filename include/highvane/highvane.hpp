// The whole C++ API. Start with renderer.h and scene.h.
#pragma once

#include <highvane/error.h>
#include <highvane/files.h>
#include <highvane/renderer.h>
