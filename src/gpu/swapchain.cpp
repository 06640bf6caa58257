#include "gpu/swapchain.h"

#include "core/fail.h"
#include "gpu/native/context.h"
#include "gpu/native/translate.h"

#include <algorithm>
#include <array>
#include <limits>

namespace highvane::gpu {
namespace {

vk::PresentModeKHR to_vulkan(PresentMode mode) {
    return std::array{vk::PresentModeKHR::eFifo, vk::PresentModeKHR::eMailbox, vk::PresentModeKHR::eImmediate}.at(
        static_cast<std::size_t>(mode));
}

vk::Format format_for(const Context& context, vk::SurfaceKHR surface) {
    const auto offered = context.physical.getSurfaceFormatsKHR(surface);
    for (const Format format :
         {Format::bgra8_srgb, Format::rgba8_srgb, Format::bgra8, Format::rgba8, Format::rgb10_a2}) {
        const vk::SurfaceFormatKHR wanted{gpu::to_vulkan(format), vk::ColorSpaceKHR::eSrgbNonlinear};
        if (std::ranges::find(offered, wanted) != offered.end()) return wanted.format;
    }
    fail_device("the surface offers no sRGB format of 8 or 10 bits");
}

}  // namespace

struct Swapchain::Native {
    vk::raii::SurfaceKHR surface;
    vk::Format format{};
};

struct Swapchain::Chain {
    vk::raii::SwapchainKHR swapchain;
    std::vector<vk::Image> images{};
    std::vector<vk::raii::ImageView> views{};
    std::vector<vk::raii::Semaphore> drawn{};     ///< For each image.
    std::vector<vk::raii::Semaphore> acquired{};  ///< Taken in turn.
    std::size_t turn = 0;
    std::uint32_t current = 0;
};

Swapchain::Swapchain(Device& device, VkSurfaceKHR surface, Size size)
    : context_(&device.context()), wanted_size_(size) {
    if (surface == VK_NULL_HANDLE) fail("the surface is null");
    native_ = std::make_unique<Native>(Native{{context_->driver.instance(), surface}});
    if (context_->device.getDispatcher()->vkCreateSwapchainKHR == nullptr)
        fail("a window needs RendererOptions::window_extensions, or a host's device with VK_KHR_swapchain");
    if (context_->physical.getSurfaceSupportKHR(context_->queue_family, surface) == VK_FALSE)
        fail_device("{} cannot present to this window; choose another device", context_->info.name);
    native_->format = format_for(*context_, surface);
    measure();
}

Swapchain::~Swapchain() {
    context_->wait_for_queue();
}

void Swapchain::resize(Size size) {
    if (std::exchange(wanted_size_, size) != size) measure();
}

void Swapchain::set_mode(PresentMode mode) {
    const auto offered = context_->physical.getSurfacePresentModesKHR(*native_->surface);
    while (mode != PresentMode::vsync && std::ranges::find(offered, to_vulkan(mode)) == offered.end())
        mode = static_cast<PresentMode>(static_cast<int>(mode) - 1);
    stale_ = std::exchange(mode_, mode) != mode || stale_;
}

void Swapchain::measure() {
    const vk::SurfaceCapabilitiesKHR surface = context_->physical.getSurfaceCapabilitiesKHR(*native_->surface);
    Size size{surface.currentExtent.width, surface.currentExtent.height};
    if (size.width == std::numeric_limits<std::uint32_t>::max()) {
        size = {std::clamp(wanted_size_.width, surface.minImageExtent.width, surface.maxImageExtent.width),
                std::clamp(wanted_size_.height, surface.minImageExtent.height, surface.maxImageExtent.height)};
    }
    // Some systems keep reporting the old size of a minimised window.
    if (wanted_size_.width == 0 || wanted_size_.height == 0) size = wanted_size_;
    stale_ = std::exchange(size_, size) != size || stale_;
}

void Swapchain::rebuild() {
    const vk::SurfaceCapabilitiesKHR surface = context_->physical.getSurfaceCapabilitiesKHR(*native_->surface);
    const std::uint32_t most_images = surface.maxImageCount > 0 ? surface.maxImageCount : surface.minImageCount + 1;
    const auto alphas = static_cast<VkCompositeAlphaFlagsKHR>(surface.supportedCompositeAlpha);
    context_->wait_for_queue();
    const std::unique_ptr<Chain> old = std::move(chain_);
    auto chain = std::make_unique<Chain>(Chain{context_->device.createSwapchainKHR(
        {.surface = *native_->surface,
         .minImageCount = std::min(surface.minImageCount + 1, most_images),
         .imageFormat = native_->format,
         .imageExtent = {size_.width, size_.height},
         .imageArrayLayers = 1,
         .imageUsage = vk::ImageUsageFlagBits::eColorAttachment,
         .preTransform = surface.supportedTransforms & vk::SurfaceTransformFlagBitsKHR::eIdentity
                             ? vk::SurfaceTransformFlagBitsKHR::eIdentity
                             : surface.currentTransform,
         // The lowest bit is the opaque mode, where there is one.
         .compositeAlpha = static_cast<vk::CompositeAlphaFlagBitsKHR>(alphas & (0U - alphas)),
         .presentMode = to_vulkan(mode_),
         .clipped = VK_TRUE,
         .oldSwapchain = old ? *old->swapchain : vk::SwapchainKHR{}})});
    for (const auto image : chain->swapchain.getImages()) {
        chain->views.push_back(
            context_->device.createImageView({.image = chain->images.emplace_back(image),
                                              .viewType = vk::ImageViewType::e2D,
                                              .format = native_->format,
                                              .subresourceRange = {vk::ImageAspectFlagBits::eColor, 0, 1, 0, 1}}));
        chain->drawn.push_back(context_->device.createSemaphore({}));
    }
    constexpr std::size_t frames_under_way_and_one = 3;
    while (chain->acquired.size() < frames_under_way_and_one)
        chain->acquired.push_back(context_->device.createSemaphore({}));
    chain_ = std::move(chain);
}

std::optional<Swapchain::Image> Swapchain::acquire() {
    if (stale_) measure();
    if (size_.width == 0 || size_.height == 0) return std::nullopt;
    const bool rebuilds = std::exchange(stale_, true);
    try {
        if (rebuilds) rebuild();
        Chain& chain = *chain_;
        const vk::Semaphore acquired = *chain.acquired[++chain.turn % chain.acquired.size()];
        const auto [result, index] =
            chain.swapchain.acquireNextImage(std::numeric_limits<std::uint64_t>::max(), acquired);
        chain.current = index;
        return Image{{.image = chain.images[index],
                      .view = *chain.views[index],
                      .format = static_cast<VkFormat>(native_->format),
                      .size = size_,
                      .layout_after = VK_IMAGE_LAYOUT_PRESENT_SRC_KHR},
                     {acquired, *chain.drawn[index]}};
    } catch (const vk::OutOfDateKHRError&) {
        return rebuilds ? std::nullopt : acquire();
    }
}

bool Swapchain::present() {
    try {
        const vk::Result result = context_->queue.presentKHR({.waitSemaphoreCount = 1,
                                                              .pWaitSemaphores = &*chain_->drawn[chain_->current],
                                                              .swapchainCount = 1,
                                                              .pSwapchains = &*chain_->swapchain,
                                                              .pImageIndices = &chain_->current},
                                                             *context_->device.getDispatcher());
        stale_ = false;
        // Some systems call every swapchain suboptimal, so only a change of size is acted on.
        if (result == vk::Result::eSuboptimalKHR) measure();
        return true;
    } catch (const vk::OutOfDateKHRError&) {
        return false;
    }
}

}  // namespace highvane::gpu
