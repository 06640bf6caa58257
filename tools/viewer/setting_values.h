// Reads what a setting takes from its words in the table, so that the HUD has a control for each, new ones included.
#pragma once

#include <highvane/settings.h>

#include <string>
#include <variant>
#include <vector>

namespace highvane::tools::viewer {

using Choices = std::vector<std::string>;

struct NumberRange {
    float least = 0;
    float most = 0;
    bool whole = true;
};

/// A long range of whole numbers from one power of two to another is given as the powers of two in it.
std::variant<Choices, NumberRange> values_of(const SettingInfo& info);

}  // namespace highvane::tools::viewer
