// How `gate` and `corpus` begin and end.
#pragma once

#include "checks/junit.h"
#include "checks/pinned.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "reports/page.h"

namespace highvane::tools {

/// @throws Error if its JSON or JUnit file cannot be written, or would replace one that it or `check` needs.
void check_outputs(const Suite& suite, std::span<const Pinned> scenes, OutputCheck check = {});

/// Ends `page` with what went wrong and a count.
void add_conclusion(Page& page, std::span<const CheckResult> results);

/// Writes and prints the results. A scene that could not be loaded counts as bad input.
ExitStatus conclude(const Suite& suite, std::span<const CheckResult> results, const Json& json, const Page& page);

}  // namespace highvane::tools
