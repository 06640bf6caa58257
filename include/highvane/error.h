// What the library throws, besides std::bad_alloc. It never exits, and a call that throws changes nothing in a scene.
#pragma once

#include <highvane/export.h>

#include <cstdint>
#include <stdexcept>
#include <string>

namespace highvane {

/// `what()` is one line that gives the place and the cause.
class HIGHVANE_API Error : public std::runtime_error {
public:
    enum class Kind : std::uint8_t {
        input,   ///< A bad file, argument or handle, or input past a stated limit.
        device,  ///< No usable device, a lost device, or no memory left on it.
    };

    explicit Error(const std::string& message, Kind kind = Kind::input) : std::runtime_error(message), kind_(kind) {}

    [[nodiscard]] Kind kind() const { return kind_; }

private:
    Kind kind_;
};

}  // namespace highvane
