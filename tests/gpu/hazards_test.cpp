// Validation cannot see uses through addresses and bindless indices, so the barriers are tested directly.
#include "gpu/hazards.h"

#include <highvane/error.h>

#include "gpu/queue.h"

#include <gmock/gmock.h>

#include <cstring>
#include <numeric>
#include <random>

namespace highvane::gpu {
namespace {

using enum Access;

TEST(Hazards, EachKindOfReaderWaitsOnceForAWrite) {
    Hazards buffer(Hazards::Kind::buffer);
    EXPECT_FALSE(buffer.use(compute_write));
    EXPECT_EQ(buffer.use(indirect_read), (Barrier{compute_write, indirect_read}));
    EXPECT_FALSE(buffer.use(indirect_read));
    EXPECT_EQ(buffer.use(vertex_read), (Barrier{compute_write, vertex_read}));
}

TEST(Hazards, AWriteWaitsForTheLastWriteAndEveryReadSince) {
    Hazards buffer(Hazards::Kind::buffer);
    buffer.use(transfer_write);
    buffer.use(vertex_read);
    buffer.use(compute_read);
    EXPECT_EQ(buffer.use(compute_write), (Barrier{transfer_write | vertex_read | compute_read, compute_write}));
    EXPECT_EQ(buffer.use(compute_write), (Barrier{compute_write, compute_write}));
}

TEST(Hazards, AnImageChangesLayoutEvenBetweenReads) {
    Hazards image(Hazards::Kind::image);
    EXPECT_EQ(image.use(depth_target), (Barrier{none, depth_target, Layout::undefined, Layout::attachment}));
    EXPECT_EQ(image.use(compute_read), (Barrier{depth_target, compute_read, Layout::attachment, Layout::sampled}));
    EXPECT_EQ(image.use(transfer_read),
              (Barrier{compute_read, transfer_read, Layout::sampled, Layout::transfer_source}));
}

/// Follows chains of barriers from each use to all later ones, as the specification's execution dependencies do.
TEST(Hazards, OrderEveryPairOfUsesOfWhichOneWrites) {
    constexpr std::array kinds{transfer_read, indirect_read,  vertex_read,  graphics_read,
                               compute_read,  transfer_write, compute_write};
    std::minstd_rand random(1);
    for (int trial = 0; trial < 300; ++trial) {
        Hazards buffer(Hazards::Kind::buffer);
        struct Earlier {
            Access access;
            Access waited_for_by = none;
        };
        std::vector<Earlier> uses;
        for (int step = 0; step < 12; ++step) {
            const Access access = kinds.at(random() % kinds.size());
            const std::optional<Barrier> barrier = buffer.use(access);
            for (Earlier& earlier : uses) {
                if (barrier && overlap(barrier->before, earlier.access | earlier.waited_for_by)) {
                    earlier.waited_for_by = earlier.waited_for_by | barrier->after;
                }
                ASSERT_TRUE(!overlap(access | earlier.access, any_write) || overlap(earlier.waited_for_by, access))
                    << trial;
            }
            uses.push_back({access});
        }
    }
}

struct Frames : testing::Test {
    Device device{{.validate = true, .on_message = [](const std::string& message) { ADD_FAILURE() << message; }}};
    Pipelines pipelines{device};
    Queue queue{device, pipelines};
    Lane lane;
};

TEST_F(Frames, RefuseAPassThatTakesAnAddressWhichItDidNotDeclare) {
    const Buffer buffer(device, 64);
    Frame frame = queue.begin(lane);
    EXPECT_THROW(frame.pass("careless", {}, [&](Commands& commands) { (void)commands.address(buffer); }),
                 std::logic_error);
    queue.abandon_from(frame.number());
}

TEST_F(Frames, KeepABuffersContentsAsItGrowsWhileEarlierFramesAreUnderWay) {
    Buffer buffer;
    std::vector<std::uint32_t> expected;
    std::vector<std::uint32_t> read;
    for (std::size_t round = 0; round < 6; ++round) {
        constexpr std::size_t added = 3000;
        expected.resize(expected.size() + added);
        std::iota(expected.begin(), expected.end(), 0U);
        Frame frame = queue.begin(lane);
        frame.grow(buffer, std::span(expected).size_bytes());
        frame.upload(buffer, round * added * sizeof(std::uint32_t), std::as_bytes(std::span(expected).last(added)));
        frame.read_back(buffer, std::span(expected).size_bytes(), [&](std::span<const std::byte> bytes) {
            read.resize(bytes.size() / sizeof(std::uint32_t));
            std::memcpy(read.data(), bytes.data(), bytes.size());
        });
        frame.finish();
        queue.end();
    }
    queue.wait();
    EXPECT_EQ(read, expected);
}

TEST_F(Frames, FreeWhatWasLetGoOnlyOnceTheyAreComplete) {
    Frame frame = queue.begin(lane);
    Buffer buffer(device, 1U << 20U);
    frame.finish();
    const std::uint64_t held = device.memory_in_use();
    buffer = {};
    EXPECT_EQ(device.memory_in_use(), held);
    queue.end();
    queue.wait();
    EXPECT_LE(device.memory_in_use(), held - (1U << 20U));
}

TEST_F(Frames, RefuseABufferPastTheDevicesLimitByItsSize) {
    EXPECT_THAT([&] { Buffer(device, device.limits().buffer_bytes + 1); },
                testing::ThrowsMessage<Error>(testing::HasSubstr("MiB")));
}

}  // namespace
}  // namespace highvane::gpu
