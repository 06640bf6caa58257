// The JSON that the commands write. Scripts rely on its keys: add to them, and rename none.
#pragma once

#include <highvane/camera.h>

#include "measure/report.h"

#include <nlohmann/json_fwd.hpp>

#include <string>

namespace highvane::tools {

nlohmann::ordered_json settings_object(const Settings& settings);
nlohmann::ordered_json report_object(const Report& report);
std::string report_json(const Report& report);
std::string setting_table_json();
/// A world file that holds this one camera, which keeps +Y up.
std::string camera_world_json(const CameraPath& path);

}  // namespace highvane::tools
