// The Vulkan objects that last as long as a Device.
#pragma once

#include "gpu/device.h"
#include "gpu/native/memory.h"
#include "gpu/native/vulkan.h"

#include <memory>
#include <string>
#include <vector>

namespace highvane::gpu {

/// The loader and an instance, with validation if asked for.
class Driver {
public:
    explicit Driver(const DeviceOptions& options);

    [[nodiscard]] const vk::raii::Instance& instance() const { return instance_; }
    [[nodiscard]] PFN_vkGetInstanceProcAddr loader() const { return loader_.getDispatcher()->vkGetInstanceProcAddr; }
    [[nodiscard]] std::vector<vk::raii::PhysicalDevice> devices() const;
    [[nodiscard]] bool has_labels() const { return labels_; }

private:
    static void keep_loaded();

    std::function<void(std::string)> on_message_;
    vk::raii::Context loader_;
    bool labels_;
    MaybeBorrowed<vk::raii::Instance> instance_;
    vk::raii::DebugUtilsMessengerEXT messenger_{nullptr};
};

/// Something that frames under way may still be using when its owner lets go of it.
struct Retirable {
    Retirable() = default;
    Retirable(const Retirable&) = delete;
    Retirable& operator=(const Retirable&) = delete;
    Retirable(Retirable&&) = delete;
    Retirable& operator=(Retirable&&) = delete;
    virtual ~Retirable() = default;

    /// Of device memory.
    [[nodiscard]] virtual std::uint64_t bytes() const { return 0; }

    /// The retired ones form a list of their own, since destructors retire them and must not allocate.
    std::unique_ptr<Retirable> next_retired;
    std::uint64_t last_frame = 0;
};

struct Context {
    explicit Context(const DeviceOptions& options);

    /// Destroys `object` once every frame begun so far is complete.
    void retire(std::unique_ptr<Retirable> object) noexcept;
    void complete(std::uint64_t frame);
    /// Through the C function, which cannot throw: a lost device has nothing left to wait for.
    void wait_for_queue() const { device.getDispatcher()->vkQueueWaitIdle(queue); }
    /// The set goes when its pool is reset or destroyed.
    [[nodiscard]] vk::DescriptorSet allocate_set(
        vk::DescriptorPool pool, vk::DescriptorSetLayout layout,
        const vk::DescriptorSetVariableDescriptorCountAllocateInfo* length = nullptr) const;

    Driver driver;
    vk::raii::PhysicalDevice physical;
    DeviceInfo info;
    /// After a pipeline with no colour target, Mesa's CPU driver blends every target as it does the first, which would
    /// add up instance numbers. A target that is there but unused spares it that.
    [[nodiscard]] std::uint32_t least_color_targets() const { return info.kind == DeviceKind::cpu ? 1 : 0; }
    Limits limits;
    std::uint32_t queue_family;
    double milliseconds_a_tick = 0;  ///< 0 if the queue has no timestamps.
    std::uint64_t timestamp_mask = 0;
    MaybeBorrowed<vk::raii::Device> device;
    vk::Queue queue;
    Allocator allocator;
    vk::raii::DescriptorSetLayout scene_layout;
    vk::raii::DescriptorSetLayout pass_layout;
    vk::raii::PipelineLayout pipeline_layout;
    std::vector<vk::raii::Sampler> pass_samplers;  ///< By PassSampler.
    std::uint64_t frames_begun = 0;
    std::uint64_t frames_complete = 0;
    std::unique_ptr<Retirable> oldest_retired;
    Retirable* newest_retired = nullptr;
};

inline constexpr vk::ShaderStageFlags all_stages =
    vk::ShaderStageFlagBits::eVertex | vk::ShaderStageFlagBits::eFragment | vk::ShaderStageFlagBits::eCompute;

template <class Container>
std::uint32_t count_of(const Container& container) {
    return static_cast<std::uint32_t>(std::size(container));
}

}  // namespace highvane::gpu
