// The commands that list and do not draw: `settings` and `devices`. Only the last needs a driver.
#include <highvane/error.h>

#include "cli/commands.h"
#include "cli/json.h"
#include "cli/output.h"
#include "cli/summary.h"

#include <algorithm>

namespace highvane::tools {

ExitStatus run(const SettingsCommand& command) {
    OutputCheck().json(command.json);
    publish(command.json, setting_table_json(), setting_table_text());
    return ExitStatus::done;
}

ExitStatus run(const DevicesCommand& /*command*/) {
    const std::vector<DeviceInfo> devices = list_devices();
    print(devices_text(devices));
    if (std::ranges::none_of(devices, &DeviceInfo::usable))
        throw Error("no Vulkan device is usable", Error::Kind::device);
    return ExitStatus::done;
}

}  // namespace highvane::tools
