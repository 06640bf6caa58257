// The C values that are laid out as C++ ones are, and so pass in bulk without a copy; and the ends of the enums.
#pragma once

#include <highvane/c/vulkan.h>
#include <highvane/highvane.h>
#include <highvane/renderer.h>
#include <highvane/vulkan.h>

#include <type_traits>

namespace highvane::capi {

template <class C>
struct TwinOf {};

template <class C>
    requires std::is_arithmetic_v<C>
struct TwinOf<C> {
    using Type = C;
};

template <class C>
using Twin = typename TwinOf<std::remove_const_t<C>>::Type;

#define TWINS(C, Cpp)                                                                                               \
    template <>                                                                                                     \
    struct TwinOf<C> {                                                                                              \
        using Type = Cpp;                                                                                           \
        static_assert(sizeof(C) == sizeof(Cpp) && alignof(C) == alignof(Cpp) && std::is_trivially_copyable_v<Cpp>); \
    }

TWINS(hv_vec2, Vec2);
TWINS(hv_vec3, Vec3);
TWINS(hv_vec4, Vec4);
TWINS(hv_quaternion, Quaternion);
TWINS(hv_position, Position);
TWINS(hv_matrix, Matrix);
TWINS(hv_bounds, Bounds);
TWINS(hv_size, Size);
TWINS(hv_pixel, Pixel);
TWINS(hv_ray, Ray);
TWINS(hv_transform, Transform);
TWINS(hv_mesh_id, MeshId);
TWINS(hv_texture_id, TextureId);
TWINS(hv_material_id, MaterialId);
TWINS(hv_skeleton_id, SkeletonId);
TWINS(hv_clip_id, ClipId);
TWINS(hv_pose_id, PoseId);
TWINS(hv_model_id, ModelId);
TWINS(hv_instance_id, InstanceId);
TWINS(hv_cell_id, CellId);
TWINS(hv_portal_id, PortalId);
TWINS(hv_light_id, LightId);
TWINS(hv_terrain_id, TerrainId);
TWINS(hv_scatter_id, ScatterId);
TWINS(hv_water_id, WaterId);
TWINS(hv_interval, Interval);
TWINS(hv_camera_key, CameraKey);
TWINS(hv_influence, Influence);
TWINS(hv_joint_transform, JointTransform);
TWINS(hv_skin_joint, SkinJoint);
TWINS(hv_material_override, MaterialOverride);
TWINS(hv_transform_key, TransformKey);
TWINS(hv_shared_count, SharedCount);
TWINS(hv_debug_line, DebugLine);
TWINS(hv_ticket, vulkan::Ticket);
TWINS(hv_vulkan_attachment, vulkan::Attachment);
TWINS(hv_sprite_id, SpriteId);
TWINS(hv_emitter_id, EmitterId);
TWINS(hv_region_id, RegionId);
TWINS(hv_region, Region);
TWINS(hv_sprite_transform, SpriteTransform);
TWINS(hv_burst, Burst);
TWINS(hv_particle_key, ParticleKey);
TWINS(hv_cache_lookups, CacheLookups);
#undef TWINS

template <class Enum>
struct LastOf {};

/// Values count from 0 on both sides, so the enums agree if their last ones do.
#define LAST(Enum, value, constant)                                       \
    template <>                                                           \
    struct LastOf<Enum> {                                                 \
        static constexpr std::uint32_t number = (constant);               \
        static constexpr const char* name = #Enum;                        \
        static_assert(static_cast<std::uint32_t>(Enum::value) == number); \
    }

LAST(UpAxis, z, HV_UP_Z);
LAST(PixelFormat, bc7, HV_BC7);
LAST(Filter, linear, HV_FILTER_LINEAR);
LAST(MipFilter, linear, HV_MIP_LINEAR);
LAST(Wrap, clamp, HV_WRAP_CLAMP);
LAST(MapSlot, lightmap, HV_MAP_LIGHTMAP);
LAST(Shading, unlit, HV_SHADING_UNLIT);
LAST(Blend, multiply, HV_BLEND_MULTIPLY);
LAST(VertexColor, ignored, HV_VERTEX_COLOR_IGNORED);
LAST(LightKind, ambient, HV_LIGHT_AMBIENT);
LAST(LightSource, environment, HV_SOURCE_ENVIRONMENT);
LAST(Topology, points, HV_POINTS);
LAST(Channel, weight, HV_CHANNEL_WEIGHT);
LAST(Interpolation, cubic, HV_INTERPOLATION_CUBIC);
LAST(Mobility, moving, HV_MOVING);
LAST(Casting, only, HV_CASTING_ONLY);
LAST(DrawLayer, foreground, HV_LAYER_FOREGROUND);
LAST(DeviceKind, cpu, HV_DEVICE_CPU);
LAST(LogLevel, error, HV_LOG_ERROR);
LAST(SettingKind, quality, HV_SETTING_QUALITY);
LAST(DrawnKind, terrain, HV_DRAWN_TERRAIN);
LAST(PresentMode, immediate, HV_PRESENT_IMMEDIATE);
LAST(vulkan::PassPoint, after_tone_mapping, HV_AFTER_TONE_MAPPING);
LAST(SpriteMode, upright, HV_SPRITE_UPRIGHT);
LAST(EmitterShape, shell, HV_EMITTER_SHELL);
#undef LAST

}  // namespace highvane::capi
