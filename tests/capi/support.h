// The C API, with less ceremony.
#pragma once

#include <highvane/c/vulkan.h>
#include <highvane/highvane.h>

#include <gmock/gmock.h>

extern "C" hv_status add_triangle_in_c(hv_scene* scene, hv_instance_id* id);

/// A description with its defaults.
#define FRESH(C) ::highvane::test::initialised(C##_init)
#define EXPECT_OK(call) EXPECT_EQ(call, HV_OK) << hv_last_error()
#define EXPECT_REFUSED(call, text) EXPECT_TRUE(::highvane::test::is_refusal(call, text))

namespace highvane::test {

template <class C>
C initialised(void (*init)(C*, size_t)) {
    C description;
    init(&description, sizeof description);
    return description;
}

inline testing::AssertionResult is_refusal(hv_status status, const char* text) {
    const std::string message = hv_last_error();
    return testing::AssertionResult(status == HV_ERROR_INPUT && message.find(text) != std::string::npos)
           << "status " << status << ": " << message;
}

class CScene : public testing::Test {
public:
    CScene() { EXPECT_OK(hv_scene_create(nullptr, &scene)); }
    ~CScene() override { hv_scene_destroy(scene); }

    hv_scene* scene = nullptr;
};

}  // namespace highvane::test
