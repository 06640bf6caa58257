// Finding the driver and its devices.
#include "gpu/device.h"

#include <highvane/vulkan.h>

#include "core/fail.h"
#include "gpu/failures.h"
#include "gpu/native/context.h"
#include "gpu/native/requirements.h"

#include <algorithm>
#include <utility>

namespace highvane {
namespace gpu {
namespace {

constexpr const char* validation_layer = "VK_LAYER_KHRONOS_validation";
constexpr std::uint32_t nvidia_vendor = 0x10DE;

[[noreturn]] void fail_without_driver() {
    fail_device("no Vulkan driver was found; install your GPU's, or Mesa's (mesa-vulkan-drivers) to draw on the CPU");
}

vk::raii::Context open_loader() {
    try {
        return {};
    } catch (const std::runtime_error&) {
        fail_without_driver();
    }
}

using MessageSink = std::function<void(std::string)>;

/// Vulkan-Hpp has changed the callback's parameter types between versions, and this converts to either.
constexpr auto on_message = [](auto /*severity*/, auto /*type*/, const auto* data, void* sink) -> VkBool32 {
    (*static_cast<MessageSink*>(sink))(data->pMessage);
    return VK_FALSE;
};

bool offers_extension(const vk::raii::Context& loader, std::string_view name) {
    return std::ranges::any_of(loader.enumerateInstanceExtensionProperties(),
                               [&](const auto& each) { return name == each.extensionName.data(); });
}

vk::raii::Instance make_instance(const vk::raii::Context& loader, const DeviceOptions& options, bool labels) {
    if (options.host != nullptr) {
        if (options.host->instance == VK_NULL_HANDLE) fail("the host's device has no instance");
        return {loader, options.host->instance};
    }
    const bool validate = options.validate;
    if (validate && std::ranges::none_of(loader.enumerateInstanceLayerProperties(), [](const auto& layer) {
            return std::string_view(validation_layer) == layer.layerName.data();
        })) {
        fail_device("validation needs {}; install vulkan-validationlayers or the Vulkan SDK", validation_layer);
    }
    std::vector<const char*> extensions;
    if (labels) extensions.push_back(VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
    if (validate) extensions.push_back(VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME);
    for (const std::string& name : options.window_extensions) {
        if (!offers_extension(loader, name)) fail_device("no Vulkan driver offers {}, which windows need", name);
        extensions.push_back(name.c_str());
    }

    const vk::ApplicationInfo application{.pEngineName = "highvane", .apiVersion = VK_API_VERSION_1_3};
    const auto synchronisation = vk::ValidationFeatureEnableEXT::eSynchronizationValidation;
    const vk::ValidationFeaturesEXT checks{.enabledValidationFeatureCount = 1,
                                           .pEnabledValidationFeatures = &synchronisation};
    try {
        const vk::Instance instance = vk::createInstance({.pNext = validate ? &checks : nullptr,
                                                          .pApplicationInfo = &application,
                                                          .enabledLayerCount = validate ? 1U : 0U,
                                                          .ppEnabledLayerNames = &validation_layer,
                                                          .enabledExtensionCount = count_of(extensions),
                                                          .ppEnabledExtensionNames = extensions.data()},
                                                         nullptr, *loader.getDispatcher());
        return adopt<vk::raii::Instance>(loader, instance, [&] {
            reinterpret_cast<PFN_vkDestroyInstance>(
                loader.getDispatcher()->vkGetInstanceProcAddr(instance, "vkDestroyInstance"))(instance, nullptr);
        });
    } catch (const vk::IncompatibleDriverError&) {
        fail_without_driver();
    }
}

}  // namespace

Driver::Driver(const DeviceOptions& options)
    : on_message_(options.on_message),
      loader_(open_loader()),
      labels_(options.host == nullptr &&
              (options.validate || offers_extension(loader_, VK_EXT_DEBUG_UTILS_EXTENSION_NAME))),
      instance_(make_instance(loader_, options, labels_), options.host != nullptr) {
    if (!options.validate || options.host != nullptr) return;
    using Severity = vk::DebugUtilsMessageSeverityFlagBitsEXT;
    using Type = vk::DebugUtilsMessageTypeFlagBitsEXT;
    messenger_ = instance_.createDebugUtilsMessengerEXT({.messageSeverity = Severity::eWarning | Severity::eError,
                                                         .messageType = Type::eValidation | Type::ePerformance,
                                                         .pfnUserCallback = on_message,
                                                         .pUserData = &on_message_});
}

/// The loader unloads a driver with its last instance, and NVIDIA's can be loaded only some 25 times in one process.
/// The instance that prevents that is never destroyed, since at exit the driver may have gone first.
void Driver::keep_loaded() {
    static const Driver* const keeper = std::make_unique<Driver>(DeviceOptions{}).release();
    static_cast<void>(keeper);
}

std::vector<vk::raii::PhysicalDevice> Driver::devices() const {
    std::vector<vk::raii::PhysicalDevice> found;
    try {
        found = instance_.enumeratePhysicalDevices();
    } catch (const vk::InitializationFailedError&) {
        fail_without_driver();
    }
    if (found.empty()) fail_without_driver();
    const auto is_nvidia = [](const auto& device) { return device.getProperties().vendorID == nvidia_vendor; };
    if (std::ranges::any_of(found, is_nvidia)) keep_loaded();
    return found;
}

Device::Device(const DeviceOptions& options) : context_(std::make_unique<Context>(options)) {}

Device::~Device() = default;

const DeviceInfo& Device::info() const {
    return context_->info;
}

const Limits& Device::limits() const {
    return context_->limits;
}

std::uint64_t Device::memory_in_use() const {
    return context_->allocator.used();
}

std::uint64_t Device::memory_retiring() const {
    std::uint64_t total = 0;
    for (const Retirable* each = context_->oldest_retired.get(); each != nullptr; each = each->next_retired.get())
        total += each->bytes();
    return total;
}

}  // namespace gpu

std::vector<DeviceInfo> list_devices() try {
    const gpu::Driver driver({});
    std::vector<DeviceInfo> infos;
    for (const auto& device : driver.devices()) infos.push_back(gpu::describe(device));
    return infos;
} catch (const std::system_error& error) {
    gpu::fail_with(error);
}

}  // namespace highvane
