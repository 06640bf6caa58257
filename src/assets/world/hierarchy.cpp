#include "assets/world/hierarchy.h"

#include "assets/io/parallel.h"

#include <atomic>
#include <unordered_map>

namespace highvane::files {
namespace {

void set_moving(const Json& json, Attachment& attachment, std::string_view cause) {
    if (const Json fixed = json["static"]; fixed && fixed.boolean()) {
        fixed.fail(R"(an instance {} cannot be static; leave "static" out)", cause);
    }
    attachment.mobility = Mobility::moving;
}

Attachment read_own_mobility(const Json& json) {
    Attachment attachment;
    bool fixed = true;
    json["static"].read(fixed);
    if (!fixed || json["animation"]) attachment.mobility = Mobility::moving;
    if (!json["keys"].items().empty()) set_moving(json, attachment, R"(with "keys")");
    if (json["joint"]) {
        if (!json["parent"]) json.fail(R"("joint" needs a "parent")");
        set_moving(json, attachment, "on a joint");
    }
    return attachment;
}

void link_parents(Json::Children instances, std::span<Attachment> attachments) {
    std::vector<std::string_view> names;
    std::unordered_map<std::string_view, std::uint32_t> latest;
    for (std::uint32_t index = 0; index < instances.size(); ++index) {
        const Json json = instances[index];
        if (const Json parent = json["parent"]) {
            const auto found = latest.find(parent.string());
            if (found == latest.end()) parent.fail_unknown("earlier instance", parent.string(), names);
            attachments[index].parent = found->second;
            Attachment& above = attachments[found->second];
            above.is_parent = true;
            if (above.mobility == Mobility::moving) set_moving(json, attachments[index], "with a moving parent");
        }
        const Json name = json["name"];
        if (name && latest.insert_or_assign(name.string(), index).second) names.push_back(name.string());
    }
}

}  // namespace

std::vector<Attachment> read_hierarchy(Json::Children instances) {
    std::vector<Attachment> attachments(instances.size());
    std::atomic<bool> has_parents = false;
    for_each_index(instances.size(), [&](std::size_t index) {
        attachments[index] = read_own_mobility(instances[index]);
        if (instances[index]["parent"]) has_parents = true;
    });
    if (has_parents) link_parents(instances, attachments);
    return attachments;
}

}  // namespace highvane::files
