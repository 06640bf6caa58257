// An OpenGL context that needs no display.
#pragma once

#include <highvane/device.h>

#include <memory>
#include <string>

namespace highvane::race {

/// It is current on the thread that made it, for as long as it lives.
class GlContext {
public:
    /// On the device of that name if there is one, else on any of its kind: a GPU for a GPU, a CPU driver for one.
    /// @throws Error if there is none.
    explicit GlContext(const DeviceInfo& like);

    [[nodiscard]] const std::string& name() const { return name_; }

private:
    struct Close {
        void operator()(void* display) const;
    };
    bool open(void* device);

    std::unique_ptr<void, Close> display_;
    std::string name_;
};

}  // namespace highvane::race
