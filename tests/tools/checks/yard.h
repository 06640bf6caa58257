// A small level for the measuring tools: a wall, with a row of tiles in front of it and another hidden behind.
#pragma once

#include "tools/program.h"

#include <nlohmann/json.hpp>

namespace highvane {

using nlohmann::json;
using testing::HasSubstr;
using testing::Not;

class Yard : public Program {
protected:
    Yard() {
        write_square("wall", 1, {{"name", "plaster"}});
        write_square("tile", 2, painted({0.8, 0.1, 0.1, 1}));
        place("wall", {0, 0, 0}, 4);
        for (int i = 0; i < 8; ++i) {
            place("tile", {i * 0.5 - 1.75, -1, 1}, 0.2);
            place("tile", {i * 0.5 - 1.75, 0, -3}, 0.2);
        }
        write_world();
    }

    static json painted(const std::array<double, 4>& color) {
        return {{"name", "paint"}, {"pbrMetallicRoughness", {{"baseColorFactor", color}, {"metallicFactor", 0}}}};
    }

    /// From -1 to 1, facing +Z, with `cuts` cells each way.
    void write_square(const std::string& name, int cuts, const json& material) {
        std::vector<float> corners;
        const auto along = [&](int step) { return 2.0F * static_cast<float>(step) / static_cast<float>(cuts) - 1; };
        for (int cell = 0; cell < cuts * cuts; ++cell) {
            for (const int corner : {0, 1, 3, 0, 3, 2})
                corners.insert(corners.end(), {along(cell % cuts + corner % 2), along(cell / cuts + corner / 2), 0});
        }
        const std::size_t bytes = corners.size() * sizeof(float);
        write(name + ".bin", {reinterpret_cast<const char*>(corners.data()), bytes});
        json model = json::parse(triangle_gltf);
        model["materials"][0] = material;
        model["accessors"][0]["count"] = corners.size() / 3;
        model["bufferViews"][0]["byteLength"] = bytes;
        model["buffers"][0] = {{"byteLength", bytes}, {"uri", name + ".bin"}};
        write(name + ".gltf", model.dump());
        world["assets"][name] = name + ".gltf";
    }

    json& place(const std::string& asset, const std::array<double, 3>& position, double scale) {
        return world["instances"].emplace_back(json{{"asset", asset}, {"position", position}, {"scale", scale}});
    }

    void write(const std::string& name, std::string_view bytes) const {
        fs::create_directories(path(name).parent_path());
        std::ofstream(path(name), std::ios::binary) << bytes;
    }
    void write_world() const { write("yard.world.json", world.dump()); }

    json json_of(const std::string& arguments, int status = 0, std::string_view environment = "") {
        const Outcome outcome = run(arguments + " --json -", environment);
        EXPECT_EQ(outcome.status, status) << arguments << '\n' << outcome.error << outcome.out;
        return json::parse(outcome.out);
    }

    /// The row whose `key` is `value`, or null.
    static json row(const json& rows, const char* key, const json& value) {
        const auto found = std::ranges::find_if(rows, [&](const json& each) { return each.at(key) == value; });
        return found != rows.end() ? *found : json();
    }

    /// Each file's bytes, by its path within the folder.
    [[nodiscard]] std::map<std::string, std::string> files_in(const std::string& folder) const {
        std::map<std::string, std::string> files;
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator(path(folder))) {
            if (entry.is_regular_file()) files[entry.path().lexically_relative(path(folder))] = contents(entry.path());
        }
        return files;
    }

    json world = json::parse(R"({"highvane": 1, "ambient": [1, 1, 1], "cameras": {"front": {"fov": 60, "keys": [
        {"time": 0, "position": [0, 0, 5], "target": [0, 0, 0]}, {"time": 0.1, "position": [0.2, 0, 5], "target": [0.2, 0, 0]}]}}})");
};

}  // namespace highvane
