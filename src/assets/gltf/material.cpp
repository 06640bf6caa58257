#include "assets/gltf/material.h"

#include <algorithm>

namespace highvane::files {
namespace {

/// Values outside the specification mean the default, as they do in other viewers.
Sampler read_sampler(const Json& json) {
    enum Code : std::uint16_t {
        nearest = 9728,
        linear = 9729,
        nearest_mip_nearest = 9984,
        linear_mip_nearest = 9985,
        nearest_mip_linear = 9986,
        clamp = 33071,
        mirror = 33648,
    };
    const auto code = [&](std::string_view key) { return json[key] ? json[key].number() : 0.0; };
    const auto is = [&](std::string_view key, auto... codes) {
        return ((code(key) == static_cast<int>(codes)) || ...);
    };
    const auto wrap = [&](std::string_view key) {
        if (is(key, clamp)) return Wrap::clamp;
        return is(key, mirror) ? Wrap::mirror : Wrap::repeat;
    };
    Sampler sampler{.wrap_u = wrap("wrapS"), .wrap_v = wrap("wrapT")};
    if (is("magFilter", nearest)) sampler.magnify = Filter::nearest;
    if (is("minFilter", nearest, nearest_mip_nearest, nearest_mip_linear)) sampler.minify = Filter::nearest;
    if (is("minFilter", nearest, linear)) sampler.mip = MipFilter::none;
    if (is("minFilter", nearest_mip_nearest, linear_mip_nearest)) sampler.mip = MipFilter::nearest;
    return sampler;
}

Json source_of(const Json& texture) {
    if (const Json webp = extension(texture, "EXT_texture_webp")["source"]) return webp;
    if (const Json dds = extension(texture, "MSFT_texture_dds")["source"]) return dds;
    return texture["source"];
}

/// Exporters overshoot the range of a factor, and viewers clamp it.
void read_fraction(const Json& json, float& out) {
    json.read(out);
    out = std::clamp(out, 0.0F, 1.0F);
}

/// Some exporters give a colour an alpha that it should not have, or leave out the one that it should.
template <class Color>
void read_factor(const Json& json, Color& out) {
    if (!json) return;
    Vec4 color{1, 1, 1, 1};
    if (json.items().size() == 4) {
        json.read(color);
    } else {
        Vec3 opaque;
        json.read(opaque);
        color = {opaque.x, opaque.y, opaque.z, 1};
    }
    color.w = std::min(color.w, 1.0F);
    out = from_glm(decltype(to_glm(out))(glm::max(to_glm(color), 0.0F)));
}

class MaterialReader {
public:
    MaterialReader(const Json& json, Document& document) : json_(json), document_(&document) {}

    MaterialPlan read() {
        Material& material = plan_.material;
        material.name = name_of(json_);
        json_["doubleSided"].read(material.double_sided);
        read_alpha();
        const Json glossy = extension(json_, "KHR_materials_pbrSpecularGlossiness");
        const Json metal = json_["pbrMetallicRoughness"];
        if (extension(json_, "KHR_materials_unlit")) {
            material.shading = Shading::unlit;
            read_base_color(metal);
        } else {
            glossy ? read_specular_glossiness(glossy) : read_metallic_roughness(metal);
            read_surface();
        }
        assign_uv_sets();
        return std::move(plan_);
    }

private:
    void read_alpha() {
        const Json mode = json_["alphaMode"];
        if (!mode || mode.string() == "OPAQUE") return;
        if (mode.string() == "BLEND") {
            plan_.material.blend = Blend::alpha;
        } else if (mode.string() == "MASK") {
            float cutoff = 0.5F;
            json_["alphaCutoff"].read(cutoff);
            plan_.material.alpha_cutoff = std::max(cutoff, 0.0F);
        } else {
            document_->warnings().add(mode, fmt::format("{} is not an alpha mode; drawn opaque", quote(mode.string())));
        }
    }

    void read_base_color(const Json& metal) {
        read_factor(metal["baseColorFactor"], plan_.material.base_color);
        read_map(metal["baseColorTexture"], MapSlot::base_color);
    }

    void read_metallic_roughness(const Json& metal) {
        Material& material = plan_.material;
        read_base_color(metal);
        material.metallic = 1;
        read_fraction(metal["metallicFactor"], material.metallic);
        read_fraction(metal["roughnessFactor"], material.roughness);
        read_map(metal["metallicRoughnessTexture"], MapSlot::metallic_roughness);
        extension(json_, "KHR_materials_ior")["ior"].read(material.ior);
        // Zero stands for an infinite index.
        material.ior = material.ior == 0 ? 1e4F : std::max(material.ior, 1.0F);
        const Json specular = extension(json_, "KHR_materials_specular");
        read_fraction(specular["specularFactor"], material.specular);
        read_factor(specular["specularColorFactor"], material.specular_color);
        read_map(specular["specularTexture"], MapSlot::specular);
        read_map(specular["specularColorTexture"], MapSlot::specular_color);
    }

    void read_specular_glossiness(const Json& glossy) {
        Material& material = plan_.material;
        material.shading = Shading::specular_glossiness;
        read_factor(glossy["diffuseFactor"], material.base_color);
        read_factor(glossy["specularFactor"], material.specular_color);
        read_fraction(glossy["glossinessFactor"], material.glossiness);
        read_map(glossy["diffuseTexture"], MapSlot::base_color);
        read_map(glossy["specularGlossinessTexture"], MapSlot::specular_color);
    }

    void read_surface() {
        Material& material = plan_.material;
        json_["normalTexture"]["scale"].read(material.normal_scale);
        read_map(json_["normalTexture"], MapSlot::normal);
        read_fraction(json_["occlusionTexture"]["strength"], material.occlusion_strength);
        read_map(json_["occlusionTexture"], MapSlot::occlusion);
        read_factor(json_["emissiveFactor"], material.emissive);
        float strength = 1;
        extension(json_, "KHR_materials_emissive_strength")["emissiveStrength"].read(strength, 0);
        material.emissive = from_glm(to_glm(material.emissive) * strength);
        if (!is_finite(to_glm(material.emissive))) json_.fail("its emission is too large");
        read_map(json_["emissiveTexture"], MapSlot::emissive);
    }

    void read_map(const Json& info, MapSlot slot) {
        const Json index = info["index"];
        if (!index || index.number() == -1) return;  // Both are how some exporters say "no texture".
        const Json texture = document_->table("textures")[index];
        const Json source = source_of(texture);
        if (!source) {
            document_->warnings().add(texture, "it has no image in a supported format; drawn without it");
            return;
        }
        plan_.images[slot] = document_->table("images").index(source);
        Map& map = plan_.material.map(slot);
        const Json sampler = texture["sampler"];
        if (sampler && sampler.number() != -1) map.sampler = read_sampler(document_->table("samplers")[sampler]);
        const Json transform = extension(info, "KHR_texture_transform");
        transform["offset"].read(map.offset);
        transform["scale"].read(map.scale);
        if (const Json rotation = transform["rotation"]) {
            map.rotation = static_cast<float>(std::fmod(glm::degrees(rotation.number()), 360));
        }
        sets_[slot] = whole_or(transform["texCoord"], whole_or(info["texCoord"], 0));
    }

    /// A Mesh has two sets. The file's sets 0 and 1 keep their places, and a higher one takes a place that is free.
    void assign_uv_sets() {
        std::array<bool, 2> taken{};
        for (const auto& [slot, set] : sets_) {
            if (set < taken.size()) taken.at(set) = true;
        }
        for (const auto& [slot, set] : sets_) {
            std::size_t place = std::ranges::find(plan_.uv_sets, set) - plan_.uv_sets.begin();
            if (place == taken.size()) place = std::ranges::find(taken, false) - taken.begin();
            if (place == taken.size()) {
                document_->warnings().add(
                    json_, fmt::format("it uses more than two UV sets; maps on set {} are left out", set));
                plan_.images.erase(slot);
                plan_.material.map(slot) = {};
                continue;
            }
            taken.at(place) = true;
            plan_.uv_sets.at(place) = set;
            plan_.material.map(slot).uv_set = static_cast<std::uint8_t>(place);
        }
    }

    Json json_;
    Document* document_;
    MaterialPlan plan_;
    std::map<MapSlot, std::uint64_t> sets_;
};

}  // namespace

MaterialPlan read_material(const Json& json, Document& document) {
    return MaterialReader(json, document).read();
}

SharedImage read_image(const Json& json, Document& document) {
    const Json uri = json["uri"];
    const Json view = json["bufferView"];
    // Outside the `try`: a buffer that is broken is more than a broken image.
    const ByteView embedded = view ? document.view(view) : ByteView();
    return texture_or_warning(document.warnings(), [&] {
        const auto place = [&] {
            const bool names_file = !view && uri && !uri.string().starts_with("data:");
            return names_file ? fmt::format("{}: {}", json.place(), quote(uri.string())) : json.place();
        };
        const bool has_uri = !view && uri && !uri.string().empty();
        Bytes encoded = has_uri ? document.fetch(uri) : Bytes(embedded.begin(), embedded.end());
        return with_place(place, [&] { return expect_flat(document.loader().image(std::move(encoded))); });
    });
}

MaterialData finish_material(const MaterialPlan& plan, std::span<const SharedImage> images) {
    MaterialData data{.material = plan.material};
    for (const auto& [slot, image] : plan.images) {
        if (images[image]) {
            data.images[slot] = images[image];
        } else if (slot == MapSlot::emissive) {
            data.material.emissive = {};  // Such maps are mostly black, so without one all would glow.
        }
    }
    return data;
}

}  // namespace highvane::files
