#include "checks/junit.h"

#include "reports/table.h"

#include <fmt/format.h>

#include <algorithm>

namespace highvane::tools {

std::string junit_xml(std::string_view suite, std::span<const CheckResult> results) {
    using Outcome = CheckResult::Outcome;
    const auto count = [&](Outcome outcome) { return std::ranges::count(results, outcome, &CheckResult::outcome); };
    std::string xml = fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
<testsuite name="{}" tests="{}" failures="{}" errors="{}">
)",
                                  escaped(suite), results.size(), count(Outcome::failed), count(Outcome::error));
    for (const auto& [name, outcome, message] : results) {
        xml += fmt::format(R"(  <testcase classname="{}" name="{}">)", escaped(suite), escaped(name));
        if (outcome == Outcome::passed) {
            xml += fmt::format("<system-out>{}</system-out>", escaped(message));
        } else {
            xml += fmt::format(R"(<{0} message="{1}">{1}</{0}>)", outcome == Outcome::failed ? "failure" : "error",
                               escaped(message));
        }
        xml += "</testcase>\n";
    }
    return xml + "</testsuite>\n</testsuites>\n";
}

}  // namespace highvane::tools
