// The C API's renderer, views and windows.
#include "capi/links.h"

using namespace highvane;
using namespace highvane::capi;

namespace highvane::capi {

/// These own what their C++ values only refer to.
struct OwnedOptions : RendererOptions {
    std::optional<vulkan::Device> host{};
};
struct OwnedExtras : FrameExtras {
    std::vector<Transient> meshes{};
};

void link(auto& io, Like<hv_renderer_options> auto& c, Like<OwnedOptions> auto& it) {
    io(c.device, it.device);
    io(c.validate, it.validate);
    io.array(c.window_extensions, c.window_extension_count, it.window_extensions);
    io.pointer(c.host_device, it.host);
    if constexpr (std::is_same_v<decltype(io), Reader&>) {
        it.cache = cache_of(c.cache);
        if (c.log == nullptr) return;
        it.log = [log = c.log, user = c.user](LogLevel level, std::string_view message) {
            log(user, static_cast<hv_log_level>(level), std::string(message).c_str());
        };
    }
}

void link(auto& io, Like<hv_frame_extras> auto& c, Like<OwnedExtras> auto& it) {
    io.array(c.transients, c.transient_count, it.meshes);
    io.array(c.lines, c.line_count, it.lines);
    io.optional(c.has_pick, c.pick, it.pick);
    io.pointer(c.culling_camera, it.culling_camera);
    io.optional(c.has_camera_cell, c.camera_cell, it.camera_cell);
    io(c.itemize, it.itemize);
}

}  // namespace highvane::capi

namespace {

template <class C>
void fill_array(C* first, std::size_t room, const std::vector<Twin<C>>& values) {
    if (room < values.size())
        throw Error("the view has " + std::to_string(values.size()) + " pixels, and count is " + std::to_string(room));
    std::memcpy(first, values.data(), std::span(values).size_bytes());
}

hv_status take_lines(Writer& writer, Renderer* renderer, std::vector<std::string> (Renderer::*take)(),
                     const char* const** lines, size_t* count) {
    return guarded([&] {
        // These are checked first, so that a bad call loses no line.
        const char* const*& first = AT(lines);
        size_t& length = AT(count);
        write_list(writer, first, length, (AT(renderer).*take)());
    });
}

}  // namespace

DEFINE_DESCRIPTION(hv_device_info, DeviceInfo)
DEFINE_DESCRIPTION(hv_renderer_options, OwnedOptions)
DEFINE_DESCRIPTION(hv_transient, Transient)
DEFINE_DESCRIPTION(hv_frame_extras, OwnedExtras)
DEFINE_DESCRIPTION(hv_view_options, ViewOptions)
DEFINE_DESCRIPTION(hv_pixel_hit, PixelHit)
DEFINE_DESCRIPTION(hv_frame_statistics, FrameStatistics)
DEFINE_DESCRIPTION(hv_placement, Placement)

hv_status hv_list_devices(const hv_device_info** devices, size_t* count) {
    return guarded([&] { write_list(GETTER_WRITER, AT(devices), AT(count), list_devices()); });
}

hv_status hv_renderer_create(const hv_renderer_options* options, hv_renderer** renderer) {
    return guarded([&] {
        hv_renderer*& made = AT(renderer);
        auto owned = read_optional<OwnedOptions>(options);
        if (owned.host) owned.host_device = &*owned.host;
        made = new hv_renderer{Renderer(owned)};
    });
}

void hv_renderer_destroy(hv_renderer* renderer) {
    delete renderer;
}

hv_status hv_renderer_device(const hv_renderer* renderer, hv_device_info* device) {
    return guarded([&] { write(GETTER_WRITER, AT(device), AT(renderer).device()); });
}

hv_status hv_renderer_device_lost(const hv_renderer* renderer, bool* lost) {
    return guarded([&] { AT(lost) = AT(renderer).device_lost(); });
}

hv_status hv_renderer_device_memory(const hv_renderer* renderer, uint64_t* bytes) {
    return guarded([&] { AT(bytes) = AT(renderer).device_memory(); });
}

hv_status hv_renderer_take_warnings(hv_renderer* renderer, const char* const** lines, size_t* count) {
    return take_lines(GETTER_WRITER, renderer, &Renderer::take_warnings, lines, count);
}

hv_status hv_renderer_take_validation_messages(hv_renderer* renderer, const char* const** lines, size_t* count) {
    return take_lines(GETTER_WRITER, renderer, &Renderer::take_validation_messages, lines, count);
}

hv_status hv_setting_table(const hv_setting_info** settings, size_t* count) {
    return guarded([&] { write_list(GETTER_WRITER, AT(settings), AT(count), setting_table()); });
}

hv_status hv_renderer_set(hv_renderer* renderer, const char* name, const char* value) {
    return guarded([&] { AT(renderer).settings().set(&AT(name), &AT(value)); });
}

hv_status hv_renderer_get(hv_renderer* renderer, const char* name, const char** value) {
    return guarded([&] { AT(value) = GETTER_WRITER.keep(AT(renderer).settings().get(&AT(name))).c_str(); });
}

hv_status hv_renderer_apply_preset(hv_renderer* renderer, const char* preset) {
    return guarded([&] { AT(renderer).settings().apply(preset_named(&AT(preset))); });
}

hv_status hv_renderer_prepare(hv_renderer* renderer, const hv_scene* scene, hv_view* view) {
    return guarded([&] { AT(renderer).prepare(AT(scene), AT(view)); });
}

hv_status hv_renderer_render(hv_renderer* renderer, const hv_scene* scene, hv_view* view, const hv_camera* camera,
                             double time, const hv_frame_extras* extras) {
    return guarded([&] {
        auto owned = read_optional<OwnedExtras>(extras);
        owned.transients = owned.meshes;
        AT(renderer).render(AT(scene), AT(view), read<Camera>(AT(camera)), time, owned);
    });
}

hv_status hv_renderer_wait(hv_renderer* renderer) {
    return guarded([&] { AT(renderer).wait(); });
}

hv_status hv_view_create(hv_renderer* renderer, const hv_view_options* options, hv_view** view) {
    return guarded([&] {
        hv_view*& made = AT(view);
        made = new hv_view{AT(renderer).create_view(read_optional<ViewOptions>(options))};
    });
}

void hv_view_destroy(hv_view* view) {
    delete view;
}

hv_status hv_view_size(const hv_view* view, hv_size* size) {
    return guarded([&] { give(&AT(size), AT(view).size()); });
}

hv_status hv_view_resize(hv_view* view, hv_size size) {
    return guarded([&] { AT(view).resize(twin(size)); });
}

hv_status hv_view_show_in(hv_view* view, const hv_scene* scene, hv_texture_id texture) {
    return guarded([&] { AT(view).show_in(AT(scene), twin(texture)); });
}

hv_status hv_view_read_color(hv_view* view, hv_image* image) {
    return guarded([&] {
        view->pixels = AT(view).read_color();
        write(GETTER_WRITER, AT(image), view->pixels);
    });
}

hv_status hv_view_read_depth(const hv_view* view, float* depths, size_t count) {
    return guarded([&] { fill_array(&AT(depths), count, AT(view).read_depth()); });
}

hv_status hv_view_read_instances(const hv_view* view, hv_instance_id* ids, size_t count) {
    return guarded([&] { fill_array(&AT(ids), count, AT(view).read_instances()); });
}

hv_status hv_view_pick(const hv_view* view, hv_pixel pixel, bool* any, hv_pixel_hit* hit) {
    return guarded([&] { write_any(AT(any), AT(hit), AT(view).pick(twin(pixel))); });
}

hv_status hv_view_picked(const hv_view* view, bool* any, hv_pixel_hit* hit) {
    return guarded([&] { write_any(AT(any), AT(hit), AT(view).picked()); });
}

hv_status hv_view_statistics(const hv_view* view, hv_frame_statistics* statistics) {
    return guarded([&] { write_kept(GETTER_WRITER, AT(statistics), AT(view).statistics()); });
}

void hv_window_destroy(hv_window* window) {
    delete window;
}

hv_status hv_window_resize(hv_window* window, hv_size size) {
    return guarded([&] { AT(window).resize(twin(size)); });
}

hv_status hv_window_size(const hv_window* window, hv_size* size) {
    return guarded([&] { give(&AT(size), AT(window).size()); });
}

hv_status hv_window_set_present_mode(hv_window* window, hv_present_mode mode) {
    return guarded([&] { AT(window).set_present_mode(enum_of<PresentMode>(mode)); });
}

hv_status hv_window_present_mode(const hv_window* window, hv_present_mode* mode) {
    return guarded([&] { AT(mode) = static_cast<hv_present_mode>(AT(window).present_mode()); });
}

hv_status hv_window_present(hv_window* window, const hv_placement* placements, size_t count, bool* shown) {
    return guarded([&] { give(shown, AT(window).present(read_list<Placement>(placements, count))); });
}
