// The cache's folder under damage, crowding and a disk that refuses.
#include "core/cache/store.h"
#include "render/support/scratch.h"

#include <gmock/gmock.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <future>
#include <sstream>

namespace highvane::test {
namespace {

class CacheEntries : public testing::Test {
protected:
    using Path = std::filesystem::path;
    using Words = std::vector<std::uint32_t>;
    static constexpr std::uint64_t block = 4096;

    /// Whether it was a hit. Either way, it must give the right value.
    static bool fetch(caching::Store& store, std::uint32_t number, std::size_t length = 1000) {
        bool made = false;
        const auto make = [&] {
            made = true;
            return Words(length, number);
        };
        const Words got = store.get(store.key(caching::Kind::mesh, number), make, [](const Words&) { return true; });
        EXPECT_TRUE(got == Words(length, number));
        return !made;
    }

    [[nodiscard]] caching::Store open(std::uint64_t blocks = 1000, std::string version = "1") const {
        return {folder.path, blocks * block, std::move(version)};
    }
    [[nodiscard]] std::vector<Path> files() const { return {std::filesystem::directory_iterator(folder.path), {}}; }

    ScratchFolder folder;
};

TEST_F(CacheEntries, AreFoundLaterButNotByAnotherVersionOrKind) {
    caching::Store first = open();
    EXPECT_FALSE(fetch(first, 7));
    caching::Store later = open();
    EXPECT_TRUE(fetch(later, 7));
    EXPECT_FALSE(fetch(later, 8));
    EXPECT_EQ(later.statistics().meshes, (CacheLookups{1, 1}));
    caching::Store newer = open(1000, "2");
    EXPECT_FALSE(fetch(newer, 7));
    EXPECT_EQ(newer.statistics().damaged, 0);

    const auto digest = [&](caching::Kind kind, const Words& a, const Words& b) {
        return first.key(kind, a, b).digest;
    };
    EXPECT_NE(digest(caching::Kind::mesh, {1}, {2}), digest(caching::Kind::mips, {1}, {2}));
    EXPECT_NE(digest(caching::Kind::mesh, {1}, {2}), digest(caching::Kind::mesh, {1, 2}, {}));
}

TEST_F(CacheEntries, AreRebuiltAfterAnyByteIsChangedOrLostOrAdded) {
    caching::Store store = open();
    fetch(store, 7, 4);
    const Path entry = files().at(0);
    const std::string whole = (std::ostringstream() << std::ifstream(entry, std::ios::binary).rdbuf()).str();
    std::vector<std::string> damaged{whole + '\0'};
    for (std::size_t place = 0; place < whole.size(); ++place) {
        damaged.push_back(whole.substr(0, place));
        damaged.emplace_back(whole)[place] ^= 0x10;
    }
    for (const std::string& bytes : damaged) {
        std::ofstream(entry, std::ios::binary) << bytes;
        EXPECT_FALSE(fetch(store, 7, 4));
        EXPECT_TRUE(fetch(store, 7, 4));
    }
    EXPECT_EQ(store.statistics().damaged, damaged.size());

    // A whole entry under another's name.
    std::filesystem::remove(entry);
    fetch(store, 8, 4);
    std::filesystem::rename(files().at(0), entry);
    EXPECT_FALSE(fetch(store, 7, 4));
    EXPECT_EQ(store.statistics().damaged, damaged.size() + 1);
}

TEST_F(CacheEntries, StayWithinTheLimitByDroppingTheLeastRecentAndNoOtherFile) {
    std::filesystem::create_directories(folder.path);
    std::ofstream(folder.path / "diary.txt") << "mine";
    std::ofstream(folder.path / "left.by.a.crash.highvane-cache") << "half";
    caching::Store store = open(32);
    for (std::uint32_t number = 0; number < 100; ++number) {
        fetch(store, number);
        EXPECT_TRUE(fetch(store, 0));
        EXPECT_LE(files().size(), 32 + 1);
    }
    EXPECT_GE(files().size(), 30 + 1);
    EXPECT_EQ(store.statistics().evicted, 102 - files().size());
    EXPECT_TRUE(fetch(store, 80));
    EXPECT_FALSE(fetch(store, 1));
    EXPECT_TRUE(exists(folder.path / "diary.txt"));
    EXPECT_FALSE(exists(folder.path / "left.by.a.crash.highvane-cache"));

    // One that can never fit costs no other its place.
    EXPECT_FALSE(fetch(store, 1000, 32 * block));
    EXPECT_EQ(store.statistics().unwritten, 1);
    EXPECT_TRUE(fetch(store, 80));

    caching::Store smaller = open(4);
    fetch(smaller, 2000);
    EXPECT_EQ(files().size(), 4 + 1);
}

TEST_F(CacheEntries, AreNeverSeenHalfWrittenByStoresThatShareOnlyTheFolder) {
    constexpr std::size_t users = 4;
    const auto churn = [&](std::uint32_t seed) {
        caching::Store store = open(160);
        std::minstd_rand random(seed);
        for (int step = 0; step < 300; ++step) fetch(store, static_cast<std::uint32_t>(random() % 24), 10'000);
        return store.statistics();
    };
    std::vector<std::future<CacheStatistics>> running;
    running.reserve(users);
    for (std::uint32_t seed = 1; seed <= users; ++seed) running.push_back(std::async(std::launch::async, churn, seed));
    for (auto& user : running) {
        const CacheStatistics statistics = user.get();
        EXPECT_EQ(statistics.damaged, 0);
        EXPECT_GT(statistics.meshes.hits, 0);
    }
    // Each takes ten blocks, and the users may all have made room at once.
    EXPECT_LE(files().size(), 16 + users - 1);
}

TEST_F(CacheEntries, AreDoneWithoutOnAFullDisk) {
    caching::Store store = open();
    fetch(store, 1);
    rlimit usual{};
    ASSERT_EQ(getrlimit(RLIMIT_FSIZE, &usual), 0);
    const rlimit tight{1000, usual.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    ASSERT_EQ(setrlimit(RLIMIT_FSIZE, &tight), 0);
    // One fails as it is written, and the other only when it is closed.
    const std::array hits{fetch(store, 1), fetch(store, 2, 100'000), fetch(store, 3, 245)};
    setrlimit(RLIMIT_FSIZE, &usual);
    std::signal(SIGXFSZ, handler);

    EXPECT_THAT(hits, testing::ElementsAre(true, false, false));
    EXPECT_EQ(store.statistics().unwritten, 2);
    EXPECT_EQ(files().size(), 1);
    fetch(store, 3);
    EXPECT_TRUE(fetch(store, 3));
}

TEST_F(CacheEntries, AreStillReadFromAReadOnlyFolder) {
    using std::filesystem::perms;
    caching::Store store = open();
    fetch(store, 1);
    permissions(files().at(0), perms{0444});
    permissions(folder.path, perms{0555});
    // Permissions do not bind root.
    constexpr uid_t nobody = 65534;
    const uid_t user = geteuid();
    if (user == 0 && seteuid(nobody) != 0) GTEST_SKIP() << "root cannot act as another user here";
    const std::array hits{fetch(store, 1), fetch(store, 2), fetch(store, 2)};
    ASSERT_EQ(seteuid(user), 0);
    permissions(folder.path, perms::owner_all);

    EXPECT_THAT(hits, testing::ElementsAre(true, false, false));
    EXPECT_EQ(store.statistics().unwritten, 2);
}

TEST_F(CacheEntries, OutliveOddThingsInTheirPlace) {
    caching::Store store = open();
    fetch(store, 1);
    const Path entry = files().at(0);
    std::filesystem::remove(entry);
    std::filesystem::create_directory(entry);
    EXPECT_FALSE(fetch(store, 1));
    EXPECT_THAT(files(), testing::ElementsAre(entry));

    std::filesystem::remove_all(folder.path);
    std::ofstream(folder.path) << "a file";
    EXPECT_FALSE(fetch(store, 1));
    EXPECT_EQ(store.statistics().unwritten, 2);

    std::filesystem::remove(folder.path);
    EXPECT_FALSE(fetch(store, 1));
    EXPECT_TRUE(fetch(store, 1));
}

}  // namespace
}  // namespace highvane::test
