// A folder of one test's own.
#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <random>

namespace highvane::test {

/// It is made by whatever first writes to it.
struct ScratchFolder {
    ScratchFolder() = default;
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder() { std::filesystem::remove_all(path); }

    std::filesystem::path path = testing::TempDir() + "highvane-scratch-" + std::to_string(std::random_device()());
};

}  // namespace highvane::test
