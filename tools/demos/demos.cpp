#include "demos/demos.h"

#include "demos/dungeon.h"
#include "demos/town.h"
#include "demos/valley.h"
#include "measure/refuse.h"

namespace highvane::tools {

World demo_world(std::string_view name) {
    if (name == "demo:town") return demos::town();
    if (name == "demo:valley") return demos::valley();
    if (name == "demo:dungeon") return demos::dungeon();
    refuse(R"(no built-in world is named "{}"; there are demo:town, demo:valley and demo:dungeon)", name);
}

}  // namespace highvane::tools
