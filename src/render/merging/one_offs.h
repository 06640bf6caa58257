// Counts the items that draw each chunk, and knows which item it is when there is just one.
#pragma once

#include "core/slots.h"
#include "scene/state.h"

namespace highvane::render {

class OneOffs {
public:
    void arrive(std::uint32_t chunk, std::uint64_t identity, const scene::SharedMesh& mesh) {
        Copies& copies = grown_to(chunks_, chunk);
        if (copies.mesh != mesh) copies.mesh = mesh;
        change(copies, identity, 1);
    }
    void leave(std::uint32_t chunk, std::uint64_t identity) {
        Copies& copies = chunks_[chunk];
        change(copies, identity, -1);
        if (copies.count == 0) copies.mesh = nullptr;
    }

    /// Null unless one item draws the chunk, and that is all of a mesh.
    [[nodiscard]] scene::SharedMesh mesh_of(std::uint32_t chunk) const {
        return chunks_[chunk].count == 1 ? chunks_[chunk].mesh : nullptr;
    }
    /// The identities of the items that are, or were, alone with their chunks and have been touched. Some may repeat.
    std::vector<std::uint64_t> take_changes() { return std::exchange(changes_, {}); }

private:
    struct Copies {
        std::int64_t count = 0;
        std::uint64_t identities = 0;  ///< All of them, joined by exclusive or.
        scene::SharedMesh mesh;
    };

    void change(Copies& copies, std::uint64_t identity, int step) {
        if (copies.count == 1) changes_.push_back(copies.identities);
        copies.count += step;
        copies.identities ^= identity;
        if (copies.count == 1) changes_.push_back(copies.identities);
    }

    std::vector<Copies> chunks_;
    std::vector<std::uint64_t> changes_;
};

}  // namespace highvane::render
