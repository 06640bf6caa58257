#include "render/tables/table.h"

#include <tbb/parallel_for_each.h>

#include <utility>

namespace highvane::render {
namespace {

/// When they are many, ticking them off is much faster than sorting.
void put_in_order(std::vector<std::uint32_t>& rows, std::size_t end) {
    if (std::ranges::is_sorted(rows)) return;
    if (rows.size() * 32 < end) {
        std::ranges::sort(rows);
        return;
    }
    std::vector<std::uint8_t> ticked(end);
    for (const std::uint32_t row : rows) ticked[row] = 1;
    rows.clear();
    for (std::uint32_t row = 0; row < end; ++row) {
        if (ticked[row] != 0) rows.push_back(row);
    }
}

}  // namespace

Pages::Pages(Storage storage, std::size_t row_bytes)
    : storage_(std::move(storage)), row_bytes_(row_bytes), list_(storage_.make_buffer(sizeof(Address))) {}

Address Pages::address_of(std::uint32_t row) {
    while (row / rows_a_page >= pages_.size()) pages_.push_back(storage_.make_buffer(rows_a_page * row_bytes_));
    return pages_[row / rows_a_page].address() + row % rows_a_page * row_bytes_;
}

void Pages::upload(gpu::Frame& frame, std::span<const std::byte> rows) {
    if (changed_.empty()) return;
    put_in_order(changed_, rows.size() / row_bytes_);
    std::vector<std::pair<std::span<const std::byte>, std::span<std::byte>>> copies;
    address_of(changed_.back());
    for (auto first = changed_.begin(); first != changed_.end();) {
        const auto gap = [](std::uint32_t row, std::uint32_t next) {
            return next > row + 1 || next / rows_a_page != row / rows_a_page;
        };
        const auto last = std::min(std::adjacent_find(first, changed_.end(), gap), changed_.end() - 1);
        const auto run = rows.subspan(*first * row_bytes_, (*last + 1 - *first) * row_bytes_);
        const gpu::Buffer& page = pages_[*first / rows_a_page];
        const std::uint64_t offset = *first % rows_a_page * row_bytes_;
        copies.emplace_back(run, *first / rows_a_page >= pages_listed_
                                     ? frame.stage_first(page, offset, run.size())
                                     : frame.stage<std::byte>(page, offset, run.size()));
        first = last + 1;
    }
    constexpr std::size_t bytes_worth_threads = 1U << 20U;
    const auto copy = [](const auto& run) { std::memcpy(run.second.data(), run.first.data(), run.first.size()); };
    if (changed_.size() * row_bytes_ < bytes_worth_threads) {
        std::ranges::for_each(copies, copy);
    } else {
        tbb::parallel_for_each(copies, copy);
    }
    changed_.clear();

    if (std::exchange(pages_listed_, pages_.size()) == pages_.size()) return;
    std::vector<Address> addresses;
    addresses.reserve(pages_.size());
    for (const gpu::Buffer& page : pages_) addresses.push_back(page.address());
    frame.replace<Address>(list_, addresses);
}

}  // namespace highvane::render
