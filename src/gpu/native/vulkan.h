// Vulkan, as this layer uses it. Only the headers in this folder name its types, and only src/gpu includes them.
#pragma once

#define VULKAN_HPP_NO_STRUCT_CONSTRUCTORS
#define VULKAN_HPP_NO_STRUCT_SETTERS
#define VULKAN_HPP_NO_SPACESHIP_OPERATOR
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <vulkan/vulkan_raii.hpp>
