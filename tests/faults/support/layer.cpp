#include "faults/support/layer.h"

#include <vulkan/vk_layer.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <string_view>
#include <utility>
#include <vector>

namespace highvane::test {
namespace {

/// The way on from an instance or a device.
struct Chain {
    VkInstance instance = VK_NULL_HANDLE;
    PFN_vkGetInstanceProcAddr from_instance = nullptr;
    VkDevice device = VK_NULL_HANDLE;
    PFN_vkGetDeviceProcAddr from_device = nullptr;
    PFN_vkDestroyInstance destroy_instance = nullptr;  ///< Asked for later, the loader gives that of the first layer.
    bool lost = false;

    template <class Function>
    Function next(const char* name) const {
        return reinterpret_cast<Function>(from_device != nullptr ? from_device(device, name)
                                                                 : from_instance(instance, name));
    }
};

/// A handle starts with a pointer of the loader's, which it shares with its instance or device.
Chain& chain_of(const void* handle) {
    static std::map<const void*, Chain> chains;
    return chains[*static_cast<const void* const*>(handle)];
}

VkResult planned_result(const char* name, Calls kind) {
    FaultLayer& layer = fault_layer();
    std::optional<DeviceFault>& plan = layer.plan;
    const bool counts = plan && (plan->among == kind || (plan->among == Calls::resources && kind == Calls::queue));
    if (!counts || plan->spared-- > 0) return VK_SUCCESS;
    layer.struck = name;
    const VkResult result = plan->result;
    plan.reset();
    return result;
}

template <class Info>
auto& take_link(const void* next, VkStructureType type) {
    auto* info = static_cast<const Info*>(next);
    while (info->sType != type || info->function != VK_LAYER_LINK_INFO) info = static_cast<const Info*>(info->pNext);
    auto& link = *info->u.pLayerInfo;
    const_cast<Info*>(info)->u.pLayerInfo = link.pNext;
    return link;
}

VkResult create_instance(const VkInstanceCreateInfo* info, const VkAllocationCallbacks* allocator, VkInstance* made) {
    Chain chain{.from_instance =
                    take_link<VkLayerInstanceCreateInfo>(info->pNext, VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO)
                        .pfnNextGetInstanceProcAddr};
    VkResult result = planned_result("vkCreateInstance", Calls::resources);
    if (result == VK_SUCCESS) result = chain.next<PFN_vkCreateInstance>("vkCreateInstance")(info, allocator, made);
    if (result != VK_SUCCESS) return result;
    chain.instance = *made;
    chain.destroy_instance = chain.next<PFN_vkDestroyInstance>("vkDestroyInstance");
    chain_of(*made) = chain;
    ++fault_layer().objects;
    return result;
}

void destroy_instance(VkInstance instance, const VkAllocationCallbacks* allocator) {
    --fault_layer().objects;
    chain_of(instance).destroy_instance(instance, allocator);
}

VkResult create_device(VkPhysicalDevice physical, const VkDeviceCreateInfo* info,
                       const VkAllocationCallbacks* allocator, VkDevice* made) {
    const auto from_device =
        take_link<VkLayerDeviceCreateInfo>(info->pNext, VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO)
            .pfnNextGetDeviceProcAddr;
    VkResult result = planned_result("vkCreateDevice", Calls::resources);
    if (result == VK_SUCCESS)
        result = chain_of(physical).next<PFN_vkCreateDevice>("vkCreateDevice")(physical, info, allocator, made);
    if (result != VK_SUCCESS) return result;
    chain_of(*made) = {.device = *made, .from_device = from_device};
    ++fault_layer().objects;
    return result;
}

template <std::size_t size>
struct Name {
    constexpr Name(const char (&letters)[size]) { std::copy_n(letters, size, text); }
    char text[size]{};
};

template <Name name, Calls kind, int made, class Handle, class... Arguments>
VkResult fallible(Handle handle, Arguments... arguments) {
    Chain& chain = chain_of(handle);
    VkResult result = kind == Calls::queue && chain.lost ? VK_ERROR_DEVICE_LOST : planned_result(name.text, kind);
    if (result == VK_ERROR_DEVICE_LOST) {
        // Nothing is under way on a device that is really lost.
        chain.next<PFN_vkDeviceWaitIdle>("vkDeviceWaitIdle")(chain.device);
        chain.lost = true;
    }
    if (result == VK_SUCCESS) result = chain.next<VkResult (*)(Handle, Arguments...)>(name.text)(handle, arguments...);
    if (result != VK_SUCCESS) return result;
    fault_layer().objects += made;
    if (std::string_view(name.text).ends_with("Pipelines")) ++fault_layer().pipelines_made;
    return result;
}

/// Mesa's CPU driver clears room for all the textures that a set could ever hold, which would be half of each trial.
VkResult create_small_layout(VkDevice device, const VkDescriptorSetLayoutCreateInfo* info,
                             const VkAllocationCallbacks* allocator, VkDescriptorSetLayout* made) {
    std::vector bindings(info->pBindings, info->pBindings + info->bindingCount);
    for (auto& binding : bindings) binding.descriptorCount = std::min(binding.descriptorCount, 1024U);
    VkDescriptorSetLayoutCreateInfo small = *info;
    small.pBindings = bindings.data();
    return fallible<"vkCreateDescriptorSetLayout", Calls::resources, 1>(device, &std::as_const(small), allocator, made);
}

template <Name name, class Handle, class... Arguments>
void destroying(Handle handle, Arguments... arguments) {
    --fault_layer().objects;
    chain_of(handle).template next<void (*)(Handle, Arguments...)>(name.text)(handle, arguments...);
}

template <class Function>
PFN_vkVoidFunction erased(Function function) {
    return reinterpret_cast<PFN_vkVoidFunction>(function);
}

#define FALLIBLE(call, kind, made) {#call, erased<PFN_##call>(fallible<#call, Calls::kind, made>)}
#define DESTROYING(call) {#call, erased<PFN_##call>(destroying<#call>)}
#define OBJECT(type, kind) FALLIBLE(vkCreate##type, kind, 1), DESTROYING(vkDestroy##type)

PFN_vkVoidFunction from_instance(VkInstance instance, const char* name);
PFN_vkVoidFunction from_device(VkDevice device, const char* name);

PFN_vkVoidFunction look_up(const void* handle, const char* name) {
    static const std::map<std::string_view, PFN_vkVoidFunction> hooks{
        {"vkGetInstanceProcAddr", erased(from_instance)},
        {"vkGetDeviceProcAddr", erased(from_device)},
        {"vkCreateInstance", erased(create_instance)},
        {"vkCreateDevice", erased(create_device)},
        {"vkDestroyInstance", erased(destroy_instance)},
        DESTROYING(vkDestroyDevice),
        FALLIBLE(vkAllocateMemory, resources, 1),
        DESTROYING(vkFreeMemory),
        OBJECT(Buffer, resources),
        OBJECT(BufferView, resources),
        OBJECT(Image, resources),
        OBJECT(ImageView, resources),
        OBJECT(Sampler, resources),
        {"vkCreateDescriptorSetLayout", erased(create_small_layout)},
        DESTROYING(vkDestroyDescriptorSetLayout),
        OBJECT(PipelineLayout, resources),
        OBJECT(DescriptorPool, resources),
        OBJECT(QueryPool, resources),
        OBJECT(CommandPool, resources),
        OBJECT(Fence, resources),
        OBJECT(Semaphore, resources),
        OBJECT(SwapchainKHR, resources),
        OBJECT(ShaderModule, pipelines),
        FALLIBLE(vkCreateGraphicsPipelines, pipelines, 1),
        FALLIBLE(vkCreateComputePipelines, pipelines, 1),
        DESTROYING(vkDestroyPipeline),
        FALLIBLE(vkMapMemory, resources, 0),
        FALLIBLE(vkBindBufferMemory, resources, 0),
        FALLIBLE(vkBindImageMemory, resources, 0),
        FALLIBLE(vkAllocateDescriptorSets, resources, 0),
        FALLIBLE(vkAllocateCommandBuffers, resources, 0),
        FALLIBLE(vkResetCommandPool, resources, 0),
        FALLIBLE(vkBeginCommandBuffer, resources, 0),
        FALLIBLE(vkEndCommandBuffer, resources, 0),
        FALLIBLE(vkResetFences, resources, 0),
        FALLIBLE(vkQueueSubmit, queue, 0),
        FALLIBLE(vkWaitForFences, queue, 0),
        FALLIBLE(vkGetQueryPoolResults, queue, 0)};
    if (const auto hook = hooks.find(name); hook != hooks.end()) return hook->second;
    return handle != nullptr ? chain_of(handle).next<PFN_vkVoidFunction>(name) : nullptr;
}

PFN_vkVoidFunction from_instance(VkInstance instance, const char* name) {
    return look_up(instance, name);
}

PFN_vkVoidFunction from_device(VkDevice device, const char* name) {
    return look_up(device, name);
}

std::optional<DeviceFault> plan_from_environment() {
    const char* text = std::getenv("HIGHVANE_FAULT");
    int among = 0;
    std::size_t spared = 0;
    int result = 0;
    if (text == nullptr || std::sscanf(text, "%d %zu %d", &among, &spared, &result) != 3) return std::nullopt;
    return DeviceFault{static_cast<Calls>(among), spared, static_cast<VkResult>(result)};
}

}  // namespace

FaultLayer& fault_layer() {
    static FaultLayer layer{plan_from_environment()};
    return layer;
}

}  // namespace highvane::test

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): Vulkan's own is not in our style.
VkResult vkNegotiateLoaderLayerInterfaceVersion(VkNegotiateLayerInterface* layer) {
    layer->loaderLayerInterfaceVersion = 2;
    layer->pfnGetInstanceProcAddr = highvane::test::from_instance;
    layer->pfnGetDeviceProcAddr = highvane::test::from_device;
    layer->pfnGetPhysicalDeviceProcAddr = nullptr;
    return VK_SUCCESS;
}
