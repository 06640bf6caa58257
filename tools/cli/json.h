// The JSON that the commands write. Scripts rely on its keys: add to them, and rename none.
#pragma once

#include <highvane/camera.h>
#include <highvane/inventory.h>

#include "measure/report.h"

#include <string>

namespace highvane::tools {

std::string report_json(const Report& report);
std::string inventory_json(const Inventory& inventory);
std::string setting_table_json();
/// A world file that holds this one camera, which keeps +Y up.
std::string camera_world_json(const CameraPath& path);

}  // namespace highvane::tools
