// Finding the driver and its devices.
#include "gpu/device.h"

#include "core/fail.h"
#include "gpu/native/context.h"
#include "gpu/native/requirements.h"

#include <algorithm>
#include <utility>

namespace highvane {
namespace gpu {
namespace {

constexpr const char* validation_layer = "VK_LAYER_KHRONOS_validation";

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

/// Vulkan-Hpp has changed the callback's parameter types between versions, and this converts to either.
constexpr auto on_message = [](auto /*severity*/, auto /*type*/, const auto* data, void* driver) -> VkBool32 {
    static_cast<Driver*>(driver)->add_message(data->pMessage);
    return VK_FALSE;
};

}  // namespace

Driver::Driver(bool validate) : loader_(open_loader()) {
    const auto named = [](std::string_view name, auto member) {
        return [=](const auto& properties) { return name == (properties.*member).data(); };
    };
    if (validate && std::ranges::none_of(loader_.enumerateInstanceLayerProperties(),
                                         named(validation_layer, &vk::LayerProperties::layerName))) {
        fail_device("validation needs {}; install vulkan-validationlayers or the Vulkan SDK", validation_layer);
    }
    labels_ = validate ||
              std::ranges::any_of(loader_.enumerateInstanceExtensionProperties(),
                                  named(VK_EXT_DEBUG_UTILS_EXTENSION_NAME, &vk::ExtensionProperties::extensionName));
    std::vector<const char*> extensions;
    if (labels_) extensions.push_back(VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
    if (validate) extensions.push_back(VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME);

    const vk::ApplicationInfo application{.pEngineName = "highvane", .apiVersion = VK_API_VERSION_1_3};
    const auto synchronisation = vk::ValidationFeatureEnableEXT::eSynchronizationValidation;
    const vk::ValidationFeaturesEXT checks{.enabledValidationFeatureCount = 1,
                                           .pEnabledValidationFeatures = &synchronisation};
    try {
        instance_ = loader_.createInstance({.pNext = validate ? &checks : nullptr,
                                            .pApplicationInfo = &application,
                                            .enabledLayerCount = validate ? 1U : 0U,
                                            .ppEnabledLayerNames = &validation_layer,
                                            .enabledExtensionCount = count_of(extensions),
                                            .ppEnabledExtensionNames = extensions.data()});
    } catch (const vk::IncompatibleDriverError&) {
        fail_without_driver();
    }
    if (!validate) return;
    using Severity = vk::DebugUtilsMessageSeverityFlagBitsEXT;
    using Type = vk::DebugUtilsMessageTypeFlagBitsEXT;
    messenger_ = instance_.createDebugUtilsMessengerEXT({.messageSeverity = Severity::eWarning | Severity::eError,
                                                         .messageType = Type::eValidation | Type::ePerformance,
                                                         .pfnUserCallback = on_message,
                                                         .pUserData = this});
}

std::vector<vk::raii::PhysicalDevice> Driver::devices() const {
    std::vector<vk::raii::PhysicalDevice> found;
    try {
        found = instance_.enumeratePhysicalDevices();
    } catch (const vk::InitializationFailedError&) {
        fail_without_driver();
    }
    if (found.empty()) fail_without_driver();
    return found;
}

void Driver::add_message(std::string message) {
    const std::scoped_lock lock(mutex_);
    messages_.push_back(std::move(message));
}

std::vector<std::string> Driver::take_messages() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(messages_, {});
}

Device::Device(const std::string& choice, bool validate) : context_(std::make_unique<Context>(choice, validate)) {}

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

std::vector<std::string> Device::take_validation_messages() {
    return context_->driver.take_messages();
}

}  // namespace gpu

std::vector<DeviceInfo> list_devices() try {
    const gpu::Driver driver(false);
    std::vector<DeviceInfo> infos;
    for (const auto& device : driver.devices()) infos.push_back(gpu::describe(device));
    return infos;
} catch (const std::system_error& error) {
    fail_device("Vulkan failed: {}", error.what());
}

}  // namespace highvane
