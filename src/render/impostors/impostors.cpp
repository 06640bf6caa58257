#include "render/impostors/impostors.h"

#include "render/impostors/outlines.h"
#include "render/tables/halves.h"

#include <bit>

namespace highvane::render {
namespace {

constexpr std::size_t fewest_copies = scene::fewest_baked_copies;
/// Copies count in powers of two up to this, so that a growing crowd is baked five times at most.
constexpr std::size_t most_copies_counted = 256;
constexpr std::uint64_t bytes_a_copy = 48U << 10U;
constexpr std::uint64_t bytes_for_all = 384U << 20U;

std::uint64_t allowance_for(std::size_t copies) {
    if (copies < fewest_copies) return 0;
    return bytes_a_copy * std::bit_floor(std::min(copies, most_copies_counted));
}

/// Nearly enough to tell the models that will share an atlas.
std::vector<std::pair<const Mesh*, const Image*>> kind_of(const scene::State& scene, const Model& model) {
    std::vector<std::pair<const Mesh*, const Image*>> kind;
    for (const Part& part : model.parts) {
        const TextureId color = scene.materials[part.material].map(MapSlot::base_color).texture;
        kind.emplace_back(scene.meshes[part.mesh].get(), color ? scene.textures[color].get() : nullptr);
    }
    return kind;
}

}  // namespace

Impostors::Impostors(const Storage& storage, Geometry& geometry)
    : purse_(storage.purse),
      card_(geometry.request(std::make_shared<const Mesh>(card_mesh()), {}, Keeping::lasting)),
      heap_(storage),
      heads_(storage) {}

void Impostors::expect(ModelId model, std::size_t copies) {
    expecting_more_ = std::exchange(expected_[model], copies) != copies || expecting_more_;
    if (copies >= fewest_copies) entries_[model];
}

const Impostor* Impostors::of(ModelId model) const {
    const auto found = entries_.find(model);
    if (found == entries_.end() || !found->second.wanted) return nullptr;
    return found->second.baked ? &found->second.baked->impostor : nullptr;
}

std::uint64_t Impostors::bytes() const {
    std::uint64_t total = 0;
    for (const auto& [model, entry] : entries_)
        total += entry.baked ? atlas_bytes(entry.baked->impostor.design) / entry.baked.use_count() : 0;
    return total;
}

bool Impostors::notice_edits(const Shot& shot) {
    const scene::State& scene = shot.scene;
    const std::array logs{&scene.models.changes(), &scene.meshes.changes(), &scene.materials.changes(),
                          &scene.textures.changes()};
    bool edited = false;
    for (std::size_t i = 0; i < logs.size(); ++i) edited = !logs.at(i)->read(cursors_.at(i)).empty() || edited;

    std::vector<TextureId> fed(shot.feeds.size());
    std::ranges::transform(shot.feeds, fed.begin(), &Feed::texture);
    const std::pair reading(scene.lighting.classic, shot.settings.anisotropy);
    if (std::exchange(texture_reading_, reading) != reading) {
        for (auto& [model, entry] : entries_) entry.subject.clear();
        edited = true;
    }
    return std::exchange(fed_, fed) != fed || edited;
}

std::size_t Impostors::copies_of(const scene::State& scene, ModelId model) const {
    if (!scene.models.contains(model)) return 0;
    const auto more = expected_.find(model);
    return scene.models.users(model) + (more != expected_.end() ? more->second : 0);
}

std::uint64_t Impostors::share_of_allowances(const scene::State& scene) const {
    std::map<std::vector<std::pair<const Mesh*, const Image*>>, std::uint64_t> by_kind;
    for (const auto& [model, entry] : entries_) {
        if (!scene.models.contains(model)) continue;
        std::uint64_t& most = by_kind[kind_of(scene, scene.models[model].model)];
        const bool may_be_foliage = std::ranges::any_of(scene.models[model].model.parts, [&](const Part& part) {
            return scene.materials[part.material].alpha_cutoff.has_value();
        });
        most = std::max(most, allowance_for(copies_of(scene, model)) * (may_be_foliage ? foliage_allowances : 1));
    }
    std::uint64_t total = 0;
    for (const auto& [kind, allowance] : by_kind) total += allowance;
    return std::bit_ceil(total / std::min(bytes_for_all, purse_->budget / 4) + 1);
}

std::vector<std::uint32_t> Impostors::update(gpu::Frame& frame, const Shot& shot, Materials& materials,
                                             Geometry& geometry, std::span<const std::uint32_t> placed) {
    const scene::State& scene = shot.scene;
    fresh_.clear();
    const bool edited = notice_edits(shot);
    const bool switched = std::exchange(switched_on_, shot.settings.impostors) != shot.settings.impostors;
    if (!std::exchange(expecting_more_, false) && !edited && !switched && placed.empty()) return {};

    std::erase_if(expected_, [&](const auto& entry) { return !scene.models.contains(entry.first); });
    for (const std::uint32_t slot : placed) {
        const InstanceId id = scene.instances.id_at(slot);
        if (id && copies_of(scene, scene.instances[id].model) >= fewest_copies) entries_[scene.instances[id].model];
    }

    const std::uint64_t sharing = share_of_allowances(scene);

    std::vector<std::uint32_t> changed;
    for (auto& [model, entry] : entries_) {
        const std::uint64_t allowance = switched_on_ ? allowance_for(copies_of(scene, model)) / sharing : 0;
        const Impostor* before = of(model);
        const bool was_wanted = std::exchange(entry.wanted, allowance > 0);
        // One that is not wanted is kept until something is edited, in case it is again.
        bool stale = edited && !entry.wanted;
        if (stale) entry.subject.clear();
        if (entry.wanted && (edited || !was_wanted || entry.allowance != allowance)) {
            Subject subject = subject_of({shot, materials, geometry}, scene.models[model].model);
            // Where all copies have materials of their own, nothing has asked for these meshes yet.
            geometry.upload(frame, scene.ready);
            stale = std::exchange(entry.allowance, allowance) != allowance || subject != entry.subject;
            entry.subject = std::move(subject);
        }
        if (stale) redesign(frame, shot, entry, materials, geometry);
        if (of(model) != before || (stale && before != nullptr)) changed.push_back(model.index);
    }
    std::erase_if(entries_, [&](const auto& entry) {
        return !entry.second.baked && copies_of(scene, entry.first) < fewest_copies;
    });
    heads_.upload(frame);
    geometry.upload(frame, scene.ready);
    return changed;
}

void Impostors::redesign(gpu::Frame& frame, const Shot& shot, Entry& entry, Materials& materials, Geometry& geometry) {
    if (const auto old = std::exchange(entry.baked, {}); old.use_count() == 1) {
        geometry.remove_chunk(old->impostor.chunk);
        head_slots_.give_back(old->impostor.head);
        materials.textures().remove(old->impostor.atlas);
    }
    if (entry.subject.empty()) return;
    for (const auto& [model, other] : entries_) {
        if (!other.baked || other.allowance != entry.allowance || !look_alike(other.subject, entry.subject)) continue;
        entry.baked = other.baked;
        return;
    }
    const auto design = design_impostor(entry.subject, geometry, shot.scene.space, entry.allowance);
    if (!design) return;

    const std::vector<vec2> outlines = card_outlines(entry.subject, *design);
    Heap::Block block = heap_.allocate(outlines.size() * sizeof(vec2));
    std::ranges::copy(outlines, block.stage<vec2>(frame, outlines.size()).begin());
    const ChunkRow chunk = card_chunk(geometry.chunks()[card_->chunks.front()], *design);
    Size size = pictures_size(design->shape);
    size.width *= design->glows ? 2 : 1;
    const std::uint32_t atlas = materials.textures().add(
        {frame.device(), {.size = size, .format = gpu::Format::rg32_uint, .source = gpu::TextureSource::drawing}});
    const std::uint32_t head = head_slots_.take();
    const auto& [radius, half_height, rings] = design->shape;
    heads_.set(head, {.color = to_halves(vec4(1)),
                      .rest = block.address(),
                      .factors = {upper_half(radius), upper_half(half_height), upper_half(rings)},
                      .base_texture = atlas});
    entry.baked = std::make_shared<const Baked>(
        Baked{{*design, geometry.add_chunk(chunk), head, atlas, card_->page}, std::move(block)});
    fresh_.push_back({&entry.baked->impostor, &entry.subject});
}

}  // namespace highvane::render
