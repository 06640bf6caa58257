// Vulkan, as this layer uses it. Only the headers in this folder name its types, and only src/gpu includes them.
#pragma once

#define VULKAN_HPP_NO_STRUCT_CONSTRUCTORS
#define VULKAN_HPP_NO_STRUCT_SETTERS
#define VULKAN_HPP_NO_SPACESHIP_OPERATOR
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <vulkan/vulkan_raii.hpp>

namespace highvane::gpu {

/// A Vulkan object that is ours to destroy unless it is the host's.
template <class Object>
struct MaybeBorrowed : Object {
    MaybeBorrowed(Object object, bool from_host) : Object(std::move(object)), borrowed(from_host) {}
    MaybeBorrowed(const MaybeBorrowed&) = delete;
    MaybeBorrowed& operator=(const MaybeBorrowed&) = delete;
    MaybeBorrowed(MaybeBorrowed&&) = delete;
    MaybeBorrowed& operator=(MaybeBorrowed&&) = delete;
    ~MaybeBorrowed() {
        if (borrowed) this->release();
    }

    bool borrowed;
};

/// Vulkan-Hpp allocates after it has made an instance or a device, and leaks that if it fails. So we make them first.
template <class Object, class Parent, class Destroy>
Object adopt(const Parent& parent, typename Object::CType handle, const Destroy& destroy) {
    try {
        return {parent, handle};
    } catch (...) {
        destroy();
        throw;
    }
}

}  // namespace highvane::gpu
