#include <windows.h>

#include <highvane/c/vulkan.h>
#include <highvane/highvane.h>
#include <highvane/vulkan.h>
#include <highvane/highvane.hpp>
