// The images of one surface. It remakes them whenever their size or mode no longer holds.
#pragma once

#include "gpu/queue.h"

#include <memory>
#include <optional>

namespace highvane::gpu {

class Swapchain {
public:
    /// Takes the surface over. @throws Error if the device cannot present to it.
    Swapchain(Device& device, VkSurfaceKHR surface, Size size);
    Swapchain(const Swapchain&) = delete;
    Swapchain& operator=(const Swapchain&) = delete;
    Swapchain(Swapchain&&) = delete;
    Swapchain& operator=(Swapchain&&) = delete;
    ~Swapchain();

    void resize(Size size);
    [[nodiscard]] Size size() const { return size_; }
    void set_mode(PresentMode mode);
    [[nodiscard]] PresentMode mode() const { return mode_; }

    struct Image {
        vulkan::Target target;
        Semaphores semaphores;  ///< For the frame that draws into it.
    };
    /// Gives nothing if there is no image to be had just now. At most two frames that use its images may be under way.
    std::optional<Image> acquire();
    /// Of the last image acquired, once its frame has been submitted. @returns whether it will be shown.
    bool present();

private:
    struct Native;
    struct Chain;

    void measure();
    void rebuild();

    Context* context_;
    std::unique_ptr<Native> native_;
    std::unique_ptr<Chain> chain_;
    Size wanted_size_;
    Size size_;
    PresentMode mode_ = PresentMode::vsync;
    bool stale_ = true;  ///< Also while an image is acquired, in case it is never presented.
};

}  // namespace highvane::gpu
