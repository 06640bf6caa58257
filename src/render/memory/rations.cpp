#include "render/memory/rations.h"

#include <algorithm>

namespace highvane::render {

float Ration::loss_at(std::uint32_t some_step) const {
    return some_step == 0 ? 0 : std::ldexp(std::max(need, last_need), static_cast<int>(some_step) - 1);
}

std::uint32_t Ration::step_within(float loss) const {
    if (loss == 0) return 0;
    const float first = std::max(need, last_need);
    if (first == 0) return last_step();
    return std::min<std::uint32_t>(std::clamp(std::ilogb(loss / first), -1, 32) + 1, last_step());
}

std::uint32_t Rations::add(Ration ration) {
    const std::uint32_t index = slots_.take();
    count(grown_to(rations_, index) = std::move(ration), 1);
    return index;
}

void Rations::remove(std::uint32_t index) {
    count(std::exchange(rations_[index], {}), -1);
    slots_.give_back(index);
}

void Rations::set_step(StepChange change, std::uint64_t bytes) {
    Ration& ration = rations_[change.ration];
    count(ration, -1);
    ration.bytes[ration.step = change.step] = bytes;
    count(ration, 1);
}

void Rations::count(const Ration& ration, std::int64_t sign) {
    const std::uint64_t now = ration.bytes[ration.step];
    held_ += sign * now;
    if (ration.step > 0) dropped_ += sign * (std::max(ration.bytes[0], now + 1) - now);
}

void Rations::want(std::uint32_t index, float need, bool at_once) {
    Ration& ration = rations_[index];
    ration.need = std::max(ration.need, need);
    ration.urgent = ration.urgent || at_once;
}

void Rations::end_round() {
    for (Ration& ration : rations_) ration.last_need = std::exchange(ration.need, 0.0F);
}

void Rations::calm() {
    for (Ration& ration : rations_) ration.urgent = ration.urgent && ration.need == 0;
}

std::uint64_t Rations::bytes_within(float loss) const {
    std::uint64_t total = 0;
    for (const Ration& ration : rations_) total += ration.bytes.empty() ? 0 : ration.bytes[ration.step_within(loss)];
    return total;
}

Rations::Changes Rations::changes_for(float loss, std::uint64_t room) const {
    // Without this margin, one at the threshold would go back and forth.
    constexpr float clearly = 1.4F;
    Changes changes;
    std::uint64_t total = 0;
    for (std::uint32_t index = 0; index < rations_.size(); ++index) {
        const Ration& ration = rations_[index];
        if (ration.bytes.empty()) continue;
        const std::uint32_t step = ration.step_within(loss);
        const bool refined = step < ration.step && ration.loss_at(ration.step) >= loss * (ration.urgent ? 1 : clearly);
        if (refined) changes.finer.push_back({index, step});
        if (step > ration.step) changes.coarser.push_back({index, step});
        total += ration.bytes[refined ? step : ration.step];
    }
    std::ranges::stable_sort(changes.finer, std::greater{}, [&](const StepChange& change) {
        return rations_[change.ration].loss_at(rations_[change.ration].step);
    });
    std::ranges::stable_sort(changes.coarser, {}, [&](const StepChange& change) {
        return rations_[change.ration].loss_at(rations_[change.ration].step + 1);
    });
    auto end = changes.coarser.begin();
    for (; end != changes.coarser.end() && total > room; ++end) {
        const Ration& ration = rations_[end->ration];
        total = total - ration.bytes[ration.step] + ration.bytes[end->step];
    }
    changes.coarser.erase(end, changes.coarser.end());
    return changes;
}

}  // namespace highvane::render
