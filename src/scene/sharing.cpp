#include "scene/sharing.h"

#include <string_view>

namespace highvane::scene {
namespace {

template <class T>
std::size_t hash_bytes(const std::vector<T>& values) {
    return std::hash<std::string_view>{}({reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)});
}

std::size_t content_hash(const Image& image) {
    return hash_bytes(image.bytes);
}

std::size_t content_hash(const Mesh& mesh) {
    return hash_bytes(mesh.positions) + 3 * hash_bytes(mesh.indices) + 5 * hash_bytes(mesh.uvs[0]) +
           7 * hash_bytes(mesh.colors);
}

}  // namespace

template <class T>
std::shared_ptr<const T> Sharing<T>::share(std::shared_ptr<const T> value) {
    if (const auto known = by_address_.find(value.get()); known != by_address_.end() && !known->second.expired()) {
        return value;
    }
    const std::size_t hash = content_hash(*value);
    for (auto [candidate, end] = by_hash_.equal_range(hash); candidate != end; ++candidate) {
        if (auto twin = candidate->second.lock(); twin && *twin == *value) return twin;
    }
    if (by_hash_.size() >= next_sweep_) forget_unused();
    by_hash_.emplace(hash, value);
    by_address_[value.get()] = value;
    return value;
}

template <class T>
void Sharing<T>::forget_unused() {
    const auto unused = [](const auto& entry) { return entry.second.expired(); };
    std::erase_if(by_hash_, unused);
    std::erase_if(by_address_, unused);
    next_sweep_ = 2 * by_hash_.size() + 16;
}

template class Sharing<Mesh>;
template class Sharing<Image>;

}  // namespace highvane::scene
