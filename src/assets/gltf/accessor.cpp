#include "assets/gltf/accessor.h"

#include "assets/gltf/document.h"

#include <algorithm>

namespace highvane::files {
namespace {

/// Calls `work` with a value of the C++ type that `component` stands for.
template <class Work>
auto with_type(Component component, const Work& work) {
    switch (component) {
        case Component::int8: return work(std::int8_t{});
        case Component::uint8: return work(std::uint8_t{});
        case Component::int16: return work(std::int16_t{});
        case Component::uint16: return work(std::uint16_t{});
        case Component::int32: return work(std::int32_t{});
        case Component::uint32: return work(std::uint32_t{});
        default: return work(float{});
    }
}

Component read_component(const Json& owner) {
    const Json json = owner.at("componentType");
    const std::uint64_t code = json.whole();
    if (code < static_cast<std::uint64_t>(Component::int8) || code > static_cast<std::uint64_t>(Component::float32)) {
        json.fail("{} is not a component type", code);
    }
    return static_cast<Component>(code);
}

ByteView data_of(const Accessor& accessor) {
    return accessor.owned.empty() ? accessor.borrowed : ByteView(accessor.owned);
}

/// Points `accessor` at its elements in the buffer view that its JSON names.
void bind_view(Accessor& accessor, Document& document) {
    const Json& json = accessor.json;
    const Json reference = json.at("bufferView");
    const ByteView bytes = document.view(reference);
    const Json stride = document.table("bufferViews")[reference]["byteStride"];
    const std::size_t element = accessor.element_bytes();
    accessor.stride = stride && stride.whole() != 0 ? stride.whole(max_file_bytes) : element;
    if (accessor.stride < element)
        json.fail("its elements of {} bytes overlap at a stride of {}", element, accessor.stride);
    if (accessor.count == 0) return;
    const std::uint64_t offset = whole_or(json["byteOffset"], 0);
    const std::uint64_t length = (accessor.count - 1) * accessor.stride + element;
    if (offset > bytes.size() || length > bytes.size() - offset) {
        json.fail("its {} elements take {} bytes from offset {}, past the end of a buffer view of {}", accessor.count,
                  length, offset, bytes.size());
    }
    accessor.borrowed = bytes.subspan(offset, length);
}

void apply_sparse(Accessor& accessor, const Json& sparse, Document& document) {
    const std::size_t count = sparse.at("count").whole(accessor.count);
    Accessor places{.json = sparse.at("indices"), .count = count};
    places.component = read_component(places.json);
    bind_view(places, document);
    Accessor values{
        .json = sparse.at("values"), .component = accessor.component, .width = accessor.width, .count = count};
    bind_view(values, document);

    const std::size_t element = accessor.element_bytes();
    document.loader().spend(sparse, accessor.count * element);
    accessor.owned.resize(accessor.count * element);
    for (std::size_t i = 0; i < accessor.count && !accessor.borrowed.empty(); ++i) {
        std::memcpy(&accessor.owned[i * element], &accessor.borrowed[i * accessor.stride], element);
    }
    accessor.stride = element;
    for (std::size_t i = 0; const std::size_t place : places.indices()) {
        if (place >= accessor.count)
            places.json.fail("index {} is past the last of {} elements", place, accessor.count);
        std::memcpy(&accessor.owned[place * element], &values.borrowed[i++ * values.stride], element);
    }
}

}  // namespace

std::size_t size_of(Component component) {
    return with_type(component, [](auto value) { return sizeof value; });
}

void Accessor::expect_width(const Json& use, std::size_t least, std::size_t most) const {
    if (width < least || width > most) use.fail("its accessor has {} components to an element, not {}", width, least);
}

void Accessor::convert(const Selection& selection, std::span<std::byte> out, std::size_t out_width) const {
    const ByteView data = data_of(*this);
    const std::size_t shared_width = std::min(width, out_width);
    with_type(component, [&]<class T>(T) {
        const bool scaled = normalized && std::is_integral_v<T>;
        constexpr auto full = static_cast<float>(std::numeric_limits<T>::max());
        for (std::size_t i = 0; i < selection.count; ++i) {
            const std::size_t start = selection[i] * stride;
            for (std::size_t c = 0; c < shared_width; ++c) {
                float value = data.empty() ? 0 : static_cast<float>(load<T>(&data[start + c * sizeof(T)]));
                if (scaled) value = std::max(value / full, -1.0F);
                std::memcpy(&out[(i * out_width + c) * sizeof value], &value, sizeof value);
            }
        }
    });
}

std::vector<std::uint32_t> Accessor::indices() const {
    if (width != 1 || component == Component::float32) json.fail("indices must be whole scalars");
    std::vector<std::uint32_t> values(count);
    const ByteView data = data_of(*this);
    if (data.empty()) return values;
    with_type(component, [&]<class T>(T) {
        if constexpr (std::is_integral_v<T>) {
            for (std::size_t i = 0; i < count; ++i) values[i] = load<std::make_unsigned_t<T>>(&data[i * stride]);
        }
    });
    return values;
}

Accessor describe_accessor(const Json& json) {
    Accessor accessor{.json = json, .component = read_component(json)};
    // Columns of small matrices are padded, but nothing that is drawn is read from those.
    json.at("type").read<std::size_t>(
        accessor.width, {{"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT2", 4}, {"MAT3", 9}, {"MAT4", 16}});
    json["normalized"].read(accessor.normalized);
    accessor.count = json.at("count").whole(max_accessor_elements);
    return accessor;
}

Accessor read_accessor(const Json& json, Document& document) {
    Accessor accessor = describe_accessor(json);
    if (json["bufferView"]) bind_view(accessor, document);
    if (const Json sparse = json["sparse"]) apply_sparse(accessor, sparse, document);
    return accessor;
}

}  // namespace highvane::files
