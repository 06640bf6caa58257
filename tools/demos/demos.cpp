#include "demos/demos.h"

#include "demos/town.h"
#include "measure/refuse.h"

namespace highvane::tools {

World demo_world(std::string_view name) {
    if (name == "demo:town") return demos::town();
    refuse(R"(no built-in world is named "{}"; there is demo:town)", name);
}

}  // namespace highvane::tools
