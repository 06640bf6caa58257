#include "checks/ledger.h"

#include <highvane/files.h>

#include "checks/stored.h"
#include "cli/output.h"
#include "measure/refuse.h"
#include "reports/pictures.h"

#include <array>

namespace highvane::tools {
namespace {

constexpr std::string_view ledger_key = "highvane_ledger";

std::string checksum_of_pixels(const Image& picture) {
    return checksum_of(fmt::format("{} ", picture.size.width).append(picture.bytes.begin(), picture.bytes.end()));
}

void check_approval(const Field& approval) {
    approval.allow_keys(std::array<std::string_view, 4>{"checksum", "verdict", "device", "note"});
    for (const Field& member : approval.members()) static_cast<void>(member.string());
    const std::string checksum = approval["checksum"].string();
    if (checksum.size() != checksum_of({}).size() ||
        checksum.find_first_not_of("0123456789abcdef") != std::string::npos)
        approval["checksum"].fail("expected 16 hexadecimal digits");
}

}  // namespace

Ledger::Ledger(std::filesystem::path folder)
    : folder_(std::move(folder)), json_{{ledger_key, stored_version}, {"scenes", Json::object()}} {
    if (std::error_code error; !std::filesystem::exists(path(), error) && !error) return;
    StoredFile file(path(), ledger_key);
    file.root().allow_keys(std::array<std::string_view, 2>{ledger_key, "scenes"});
    for (const Field& scene : file.root()["scenes"].members()) {
        if (scene.items().empty()) scene.fail("expected at least one approval");
        for (const Field& approval : scene.items()) check_approval(approval);
    }
    json_ = std::move(file.json);
}

std::optional<std::filesystem::path> Ledger::file_of(const std::string& scene) const {
    const Json& scenes = json_.at("scenes");
    if (!scenes.contains(scene)) return {};
    return folder_ / fmt::format("{}.{}.png", scene, scenes.at(scene).back().at("checksum").get<std::string>());
}

std::optional<Image> Ledger::approved(const std::string& scene) const {
    const std::optional<std::filesystem::path> file = file_of(scene);
    if (!file) return {};
    Image picture = load_picture(*file);
    if (!file->stem().string().ends_with(checksum_of_pixels(picture)))
        refuse("{}: its pixels have changed since it was approved", file->string());
    return picture;
}

void Ledger::approve(const std::string& scene, const Image& picture, const Approval& approval) {
    const std::optional<std::filesystem::path> before = file_of(scene);
    Json entry{{"checksum", checksum_of_pixels(picture)}, {"verdict", approval.verdict}, {"device", approval.device}};
    if (!approval.note.empty()) entry["note"] = approval.note;
    json_["scenes"][scene].push_back(entry);
    make_folder(folder_);
    save_png(picture, *file_of(scene));
    if (before && before != file_of(scene)) replaced_.push_back(*before);
    changed_ = true;
}

void Ledger::save() {
    if (!std::exchange(changed_, false)) return;
    write_file(path(), stored_text(json_));
    std::error_code ignored;
    for (const std::filesystem::path& file : std::exchange(replaced_, {})) std::filesystem::remove(file, ignored);
}

}  // namespace highvane::tools
