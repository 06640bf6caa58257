// Rows that are kept both here and on the device. Only those that changed are uploaded.
#pragma once

#include <highvane/cache.h>

#include "gpu/frame.h"
#include "render/memory/purse.h"
#include "render/tables/rows.h"

#include <algorithm>
#include <cstring>
#include <memory>
#include <span>
#include <vector>

namespace highvane::render {

/// Where a scene's buffers are made. They count as one resource, which a pass declares once.
struct Storage {
    gpu::Device* device;
    Cache cache{};  ///< For what goes into them.
    std::shared_ptr<gpu::Hazards> hazards = std::make_shared<gpu::Hazards>(gpu::Hazards::Kind::buffer);
    std::shared_ptr<Purse> purse = std::make_shared<Purse>(Purse{device});

    [[nodiscard]] gpu::Buffer make_buffer(std::uint64_t size) const { return {*device, size, hazards}; }
};

/// The device's side of a Table.
class Pages {
public:
    Pages(Storage storage, std::size_t row_bytes);

    /// Rows never move.
    Address address_of(std::uint32_t row);
    [[nodiscard]] Address address() const { return list_.address(); }
    void mark(std::uint32_t row) { changed_.push_back(row); }
    void mark(std::span<const std::uint32_t> rows) { changed_.insert(changed_.end(), rows.begin(), rows.end()); }
    void upload(gpu::Frame& frame, std::span<const std::byte> rows);

private:
    Storage storage_;
    std::size_t row_bytes_;
    std::vector<gpu::Buffer> pages_;
    gpu::Buffer list_;
    std::size_t pages_listed_ = 0;
    std::vector<std::uint32_t> changed_;
};

template <class Row>
class Table {
public:
    explicit Table(const Storage& storage) : pages_(storage, sizeof(Row)) {}

    [[nodiscard]] const Row& operator[](std::uint32_t index) const { return rows_[index]; }
    [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(rows_.size()); }

    void set(std::uint32_t index, const Row& row) {
        if (index < size()) {
            if (std::memcmp(bytes_of(rows_[index]).data(), bytes_of(row).data(), sizeof row) == 0) return;
            pages_.mark(index);
        }
        for (; index >= size(); rows_.emplace_back()) pages_.mark(size());
        rows_[index] = row;
    }

    /// For edits on several threads, which `mark` must then be told of.
    Row& unmarked(std::uint32_t index) { return rows_[index]; }
    void mark(std::span<const std::uint32_t> indices) { pages_.mark(indices); }

    void upload(gpu::Frame& frame) { pages_.upload(frame, std::as_bytes(std::span(rows_))); }
    /// What the shaders' ROW takes.
    [[nodiscard]] Address address() const { return pages_.address(); }
    Address address_of(std::uint32_t index) { return pages_.address_of(index); }

private:
    static std::span<const std::byte> bytes_of(const Row& row) { return std::as_bytes(std::span(&row, 1)); }

    std::vector<Row> rows_;
    Pages pages_;
};

}  // namespace highvane::render
