// `highvane view` in a program that was built without the viewer.
#include "cli/commands.h"

#include "measure/refuse.h"

namespace highvane::tools {

ExitStatus run(const ViewCommand& /*command*/) {
    refuse("this build has no viewer; configure it with -DHIGHVANE_VIEWER=ON, or use `highvane render`");
}

}  // namespace highvane::tools
