// The settings table, the presets, and the suggestions for misspelt names.
#include <highvane/error.h>
#include <highvane/settings.h>

#include <gmock/gmock.h>

#include <limits>

namespace highvane {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(Settings, EachSwitchHasAMemberOfItsOwn) {
    for (const SettingInfo& switched : setting_table()) {
        if (switched.kind == SettingKind::quality) continue;
        Settings settings;
        settings.set(switched.name, "off");
        for (const SettingInfo& other : setting_table()) {
            EXPECT_EQ(settings.get(other.name) != Settings{}.get(other.name), other.name == switched.name)
                << other.name << " after switching off " << switched.name;
        }
    }
}

TEST(Settings, WhatGetGivesSetTakes) {
    Settings source = Settings::for_cpu_driver();
    source.apply(Preset::reference);
    source.tonemap = ToneMap::aces;
    source.exposure = 0.1F;
    source.cascades = 2;
    Settings copy;
    for (const SettingInfo& info : setting_table()) copy.set(info.name, source.get(info.name));
    EXPECT_EQ(copy, source);
}

TEST(Settings, PresetsSetSwitchesByKindAndLeaveQualityAlone) {
    struct Case {
        const char* preset;
        const char* lossless;
        const char* lossy;
    };
    Settings settings = Settings::for_cpu_driver();
    for (const Case& expected : {Case{"reference", "off", "off"}, {"exact", "on", "off"}, {"default", "on", "on"}}) {
        settings.apply(preset_named(expected.preset));
        for (const SettingInfo& info : setting_table()) {
            const std::string wanted = info.kind == SettingKind::quality ? Settings::for_cpu_driver().get(info.name)
                                       : info.kind == SettingKind::lossy ? expected.lossy
                                                                         : expected.lossless;
            EXPECT_EQ(settings.get(info.name), info.name == "depth_prepass" && wanted == "on" ? "auto" : wanted)
                << info.name << " under " << expected.preset;
        }
    }
    EXPECT_THAT([] { preset_named("fast"); }, ThrowsMessage<Error>(HasSubstr("reference, exact and default")));
}

TEST(Settings, AValueThatIsRefusedChangesNothing) {
    const std::vector<std::pair<std::string, std::string>> refused{
        {"lod", "1"},         {"lod", ""},           {"msaa", "2"},       {"msaa", "4x"},      {"anisotropy", "0"},
        {"anisotropy", "17"}, {"shadow_size", "-1"}, {"tonemap", "film"}, {"exposure", "nan"}, {"exposure", "-1"}};
    Settings settings;
    for (const auto& assignment : refused) {
        EXPECT_THAT([&] { settings.set(assignment.first, assignment.second); },
                    ThrowsMessage<Error>(HasSubstr(assignment.first)));
        EXPECT_EQ(settings, Settings{});
    }
}

TEST(Settings, AMisspeltNameGetsTheNearestOne) {
    EXPECT_THAT([] { Settings{}.set("oclusion_culing", "off"); },
                ThrowsMessage<Error>(HasSubstr(R"(did you mean "occlusion_culling"?)")));
    EXPECT_THAT([] { return Settings{}.get("mssa"); }, ThrowsMessage<Error>(HasSubstr(R"("msaa")")));
}

TEST(Settings, CheckFindsMembersThatWereSetDirectly) {
    EXPECT_NO_THROW(Settings{}.check());
    EXPECT_NO_THROW(Settings::for_cpu_driver().check());
    EXPECT_THAT([] { Settings{.cascades = 5}.check(); }, ThrowsMessage<Error>(HasSubstr("cascades")));
    EXPECT_THROW(Settings{.exposure = std::numeric_limits<float>::infinity()}.check(), Error);
}

}  // namespace
}  // namespace highvane
