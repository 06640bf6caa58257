// The approved pictures of a corpus, and the record of how each came to be approved.
#pragma once

#include <highvane/image.h>

#include "reports/table.h"

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace highvane::tools {

struct Approval {
    std::string verdict{};  ///< Against the picture before it.
    std::string device{};
    std::string note{};
};

/// A picture's file is named after its pixels, so a new one replaces nothing. The ledger is written after it and in one
/// step, and so never names a picture that is not there, whenever a run is cut short.
class Ledger {
public:
    /// It is empty if the folder has no ledger yet. @throws Error if the one there is malformed.
    explicit Ledger(std::filesystem::path folder);

    [[nodiscard]] std::filesystem::path path() const { return folder_ / "ledger.json"; }
    /// @throws Error if the file is not the picture that was approved.
    [[nodiscard]] std::optional<Image> approved(const std::string& scene) const;

    /// It counts from `save` on.
    void approve(const std::string& scene, const Image& picture, const Approval& approval);
    /// Also deletes the pictures that were replaced.
    void save();

private:
    [[nodiscard]] std::optional<std::filesystem::path> file_of(const std::string& scene) const;

    std::filesystem::path folder_;
    Json json_;
    std::vector<std::filesystem::path> replaced_;
    bool changed_ = false;
};

}  // namespace highvane::tools
