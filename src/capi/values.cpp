// The C API's errors, maths, image layouts and cameras.
#include "capi/links.h"

#include <new>

using namespace highvane;
using namespace highvane::capi;

namespace {

/// It takes no memory, which may have run out.
std::array<char, 4096>& last_error() {
    thread_local std::array<char, 4096> text{};
    return text;
}

hv_status failure(hv_status status, std::string_view message) {
    last_error().at(message.copy(last_error().data(), last_error().size() - 1)) = '\0';
    return status;
}

}  // namespace

hv_status highvane::capi::report_exception() noexcept {
    try {
        throw;
    } catch (const Error& error) {
        return failure(error.kind() == Error::Kind::device ? HV_ERROR_DEVICE : HV_ERROR_INPUT, error.what());
    } catch (const std::bad_alloc&) {
        return failure(HV_ERROR_MEMORY, "out of memory");
    } catch (const std::length_error&) {
        return failure(HV_ERROR_INPUT, "a count is too large");
    } catch (const std::exception& error) {
        return failure(HV_ERROR_INTERNAL, error.what());
    } catch (...) {
        return failure(HV_ERROR_INTERNAL, "an unknown exception was thrown");
    }
}

const char* hv_last_error() {
    return last_error().data();
}

const char* hv_version() {
    return HIGHVANE_VERSION;
}

DEFINE_DESCRIPTION(hv_space, Space)
DEFINE_DESCRIPTION(hv_camera, Camera)
DEFINE_DESCRIPTION(hv_camera_path, CameraPath)

hv_quaternion hv_quaternion_about(hv_vec3 axis, float degrees) {
    return std::bit_cast<hv_quaternion>(Quaternion::about(twin(axis), degrees));
}

hv_transform hv_transform_identity() {
    return std::bit_cast<hv_transform>(Transform{});
}

hv_transform hv_transform_from_matrix(hv_matrix matrix) {
    return std::bit_cast<hv_transform>(Transform::from_matrix(twin(matrix)));
}

hv_matrix hv_transform_matrix(hv_transform transform) {
    return std::bit_cast<hv_matrix>(twin(transform).matrix());
}

hv_status hv_space_to(const hv_space* from, const hv_space* to, hv_transform* transform) {
    return guarded([&] { give(&AT(transform), read<Space>(AT(from)).to(read<Space>(AT(to)))); });
}

hv_status hv_image_find_level(const hv_image* image, uint32_t level, hv_image_level* found) {
    return guarded([&] {
        hv_image described = completed<Image>(AT(image));
        described.byte_count = 0;
        const auto shape = read<Image>(described);
        if (level > std::bit_width(max_image_side)) throw Error("no image has a level " + std::to_string(level));
        AT(found) = {std::bit_cast<hv_size>(shape.level_size(level)), shape.level_offset(level),
                     shape.face_bytes(level)};
    });
}

hv_status hv_camera_framing(const hv_bounds* bounds, hv_size size, float fov, const hv_space* space,
                            hv_camera* camera) {
    return guarded([&] {
        write(GETTER_WRITER, AT(camera),
              Camera::framing(twin(AT(bounds)), twin(size), fov, read_optional<Space>(space)));
    });
}

hv_status hv_camera_ray_through(const hv_camera* camera, hv_vec2 point, hv_size size, const hv_space* space,
                                hv_ray* ray) {
    return guarded([&] {
        give(&AT(ray), read<Camera>(AT(camera)).ray_through(twin(point), twin(size), read_optional<Space>(space)));
    });
}

hv_status hv_camera_path_at(const hv_camera_path* path, double time, hv_camera* camera) {
    return guarded([&] { write(GETTER_WRITER, AT(camera), read<CameraPath>(AT(path)).at(time)); });
}
