#include "render/tables/table.h"

#include <utility>

namespace highvane::render {

Pages::Pages(Storage storage, std::size_t row_bytes)
    : storage_(std::move(storage)), row_bytes_(row_bytes), list_(storage_.make_buffer(sizeof(Address))) {}

Address Pages::address_of(std::uint32_t row) {
    while (row / rows_a_page >= pages_.size()) pages_.push_back(storage_.make_buffer(rows_a_page * row_bytes_));
    return pages_[row / rows_a_page].address() + row % rows_a_page * row_bytes_;
}

void Pages::upload(gpu::Frame& frame, std::span<const std::byte> rows) {
    if (changed_.empty()) return;
    std::ranges::sort(changed_);
    address_of(changed_.back());
    for (auto first = changed_.begin(); first != changed_.end();) {
        const auto gap = [](std::uint32_t row, std::uint32_t next) {
            return next > row + 1 || next / rows_a_page != row / rows_a_page;
        };
        const auto last = std::min(std::adjacent_find(first, changed_.end(), gap), changed_.end() - 1);
        frame.upload(pages_[*first / rows_a_page], *first % rows_a_page * row_bytes_,
                     rows.subspan(*first * row_bytes_, (*last + 1 - *first) * row_bytes_));
        first = last + 1;
    }
    changed_.clear();

    if (std::exchange(pages_listed_, pages_.size()) == pages_.size()) return;
    std::vector<Address> addresses;
    addresses.reserve(pages_.size());
    for (const gpu::Buffer& page : pages_) addresses.push_back(page.address());
    frame.replace<Address>(list_, addresses);
}

}  // namespace highvane::render
