// Which detail to drop when not all fits: first that whose loss would show least. It needs no device.
#pragma once

#include "core/slots.h"

#include <cmath>
#include <cstdint>
#include <vector>

namespace highvane::render {

/// A mesh or a texture that can be held at several steps. Step 0 is all of it, and each further one doubles its error.
struct Ration {
    std::vector<std::uint64_t> bytes{};  ///< By step. It is empty in a free slot.
    std::uint32_t step = 0;
    /// The error of step 1 in pixels, where it is seen largest: in this round of the survey, and in the last.
    float need = 0;
    float last_need = 0;
    bool urgent = true;  ///< It has not been seen yet, so its detail comes at once, whatever the upload budget.

    [[nodiscard]] std::uint32_t last_step() const { return static_cast<std::uint32_t>(bytes.size() - 1); }
    /// In pixels.
    [[nodiscard]] float loss_at(std::uint32_t some_step) const;
    [[nodiscard]] std::uint32_t step_within(float loss) const;
};

struct StepChange {
    std::uint32_t ration;
    std::uint32_t step;
    bool operator==(const StepChange&) const = default;
};

/// All of one kind.
class Rations {
public:
    std::uint32_t add(Ration ration);
    void remove(std::uint32_t index);
    /// `bytes` is what it turned out to take.
    void set_step(StepChange change, std::uint64_t bytes);
    [[nodiscard]] const Ration& operator[](std::uint32_t index) const { return rations_[index]; }

    void want(std::uint32_t index, float need, bool at_once = false);
    void end_round();
    /// From now on, those that have been wanted wait their turn.
    void calm();

    [[nodiscard]] std::uint64_t held() const { return held_; }
    [[nodiscard]] std::uint64_t dropped() const { return dropped_; }
    /// What they would take if none lost more than this. At 0 that is all of each.
    [[nodiscard]] std::uint64_t bytes_within(float loss) const;

    struct Changes {
        std::vector<StepChange> coarser{};
        std::vector<StepChange> finer{};  ///< The worst loss first.
    };
    /// Refines those that lose clearly more than `loss`, and coarsens others only as far as `room` demands.
    [[nodiscard]] Changes changes_for(float loss, std::uint64_t room) const;

private:
    void count(const Ration& ration, std::int64_t sign);

    std::vector<Ration> rations_;
    Slots slots_;
    std::uint64_t held_ = 0;
    std::uint64_t dropped_ = 0;
};

/// A loss of this many pixels cannot be seen, so no detail is brought back for less, unless all fits.
inline constexpr float unseen_loss = 0.25F;

/// About the least loss at which `bytes_within(loss)` is at most `room`: 0, or from `unseen_loss` up.
template <class BytesWithin>
float loss_to_fit(const BytesWithin& bytes_within, std::uint64_t room) {
    constexpr float most_loss = 1e9F;
    if (bytes_within(0.0F) <= room) return 0;
    float low = unseen_loss;
    if (bytes_within(low) <= room) return low;
    float high = most_loss;
    while (high > low * 1.05F) {
        const float middle = std::sqrt(low * high);
        (bytes_within(middle) <= room ? high : low) = middle;
    }
    return high;
}

}  // namespace highvane::render
