#include "assets/world/hierarchy.h"

#include "assets/io/parallel.h"
#include "assets/world/lights.h"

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
    if (json["joint"]) set_moving(json, attachment, "on a joint");
    return attachment;
}

bool has_parent(const Json& json) {
    if (json["parent"]) return true;
    if (json["joint"]) json.fail(R"("joint" needs a "parent")");
    return false;
}

void link_parents(Json::Children instances, Json::Children lights, Hierarchy& hierarchy) {
    std::vector<std::string_view> names;
    std::unordered_map<std::string_view, std::uint32_t> latest;
    const auto claim = [&](const Json& parent, std::string_view kind) {
        const auto found = latest.find(parent.string());
        if (found == latest.end()) parent.fail_unknown(kind, parent.string(), names);
        hierarchy.instances[found->second].is_parent = true;
        return found->second;
    };
    for (std::uint32_t index = 0; index < instances.size(); ++index) {
        const Json json = instances[index];
        if (const Json parent = json["parent"]) {
            const std::uint32_t above = claim(parent, "earlier instance");
            hierarchy.instances[index].parent = above;
            if (hierarchy.instances[above].mobility == Mobility::moving) {
                set_moving(json, hierarchy.instances[index], "with a moving parent");
            }
        }
        const Json name = json["name"];
        if (name && latest.insert_or_assign(name.string(), index).second) names.push_back(name.string());
    }
    for (std::size_t index = 0; index < lights.size(); ++index) {
        if (const Json parent = lights[index]["parent"]) {
            hierarchy.light_parents[index] = naming_light(lights[index], [&] { return claim(parent, "instance"); });
        }
    }
}

}  // namespace

Hierarchy read_hierarchy(Json::Children instances, Json::Children lights) {
    Hierarchy hierarchy;
    hierarchy.instances.resize(instances.size());
    hierarchy.light_parents.resize(lights.size());
    std::atomic<bool> has_parents = false;
    for_each_index(instances.size(), [&](std::size_t index) {
        if (has_parent(instances[index])) has_parents = true;
        hierarchy.instances[index] = read_own_mobility(instances[index]);
    });
    for_each_index(lights.size(), [&](std::size_t index) {
        if (naming_light(lights[index], [&] { return has_parent(lights[index]); })) has_parents = true;
    });
    if (has_parents) link_parents(instances, lights, hierarchy);
    return hierarchy;
}

}  // namespace highvane::files
