#include "gpu/hazards.h"

namespace highvane::gpu {
namespace {

Layout layout_for(Access access) {
    if (overlap(access, Access::color_target | Access::depth_target)) return Layout::attachment;
    if (overlap(access, Access::compute_write)) return Layout::storage;
    if (overlap(access, Access::transfer_write)) return Layout::transfer_destination;
    return overlap(access, Access::transfer_read) ? Layout::transfer_source : Layout::sampled;
}

}  // namespace

std::optional<Barrier> Hazards::use(Access access) {
    const Layout layout = kind_ == Kind::image ? layout_for(access) : Layout::undefined;
    const bool writes = overlap(access, any_write);
    if (writes || layout != layout_) {
        const Barrier barrier{written_ | read_, access, layout_, layout};
        written_ = access;
        read_ = writes ? Access::none : access;
        layout_ = layout;
        return barrier.before == Access::none && barrier.from == barrier.to ? std::nullopt : std::optional(barrier);
    }
    const bool visible = written_ == Access::none || (read_ & access) == access;
    read_ = read_ | access;
    return visible ? std::nullopt : std::optional(Barrier{written_, access, layout, layout});
}

}  // namespace highvane::gpu
