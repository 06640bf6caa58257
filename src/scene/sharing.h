// Stores equal meshes and images once. Afterwards, equal content means an equal pointer.
#pragma once

#include <highvane/image.h>
#include <highvane/mesh.h>

#include <cstddef>
#include <memory>
#include <unordered_map>

namespace highvane::scene {

using SharedMesh = std::shared_ptr<const Mesh>;

/// Keeps nothing alive itself.
template <class T>
class Sharing {
public:
    std::shared_ptr<const T> share(std::shared_ptr<const T> value);

private:
    void forget_unused();

    std::unordered_multimap<std::size_t, std::weak_ptr<const T>> by_hash_;
    /// Many models bring the same atlas, and this spares hashing it for each.
    std::unordered_map<const T*, std::weak_ptr<const T>> by_address_;
    std::size_t next_sweep_ = 0;
};

extern template class Sharing<Mesh>;
extern template class Sharing<Image>;

}  // namespace highvane::scene
