// The commands' results as text for people.
#pragma once

#include <highvane/device.h>

#include "measure/report.h"

#include <span>
#include <string>
#include <string_view>

namespace highvane::tools {

class Page;

std::string_view kind_name(SettingKind kind);
/// Such as "on", or "4; 1 on a CPU driver".
std::string default_text(const SettingInfo& info);

void add_report(Page& page, const Report& report);
std::string report_text(const Report& report);
std::string setting_table_text();
std::string devices_text(std::span<const DeviceInfo> devices);

}  // namespace highvane::tools
