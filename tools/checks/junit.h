// Results in the XML that CI servers read.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace highvane::tools {

struct CheckResult {
    enum class Outcome : std::uint8_t { passed, failed, error };

    std::string name{};
    Outcome outcome = Outcome::passed;
    std::string message{};
};

std::string junit_xml(std::string_view suite, std::span<const CheckResult> results);

}  // namespace highvane::tools
