// Work that should take only the time that the frames leave.
#pragma once

namespace highvane {

/// For a thread of the library's own, since it may not be possible to undo. It does nothing on other systems than
/// Linux and Windows.
void lower_this_threads_priority();

}  // namespace highvane
