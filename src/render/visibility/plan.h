// The coarse step of culling, on the CPU: from the trees of groups to a job for each group that a view may see.
// It costs what is in view, and never looks at an item.
#pragma once

#include "render/shot.h"
#include "render/tables/groups.h"
#include "render/visibility/draw_list.h"
#include "render/visibility/jobs.h"
#include "render/visibility/viewpoints.h"

#include <vector>

namespace highvane::render {

struct Span {
    std::uint32_t first = 0;
    std::uint32_t count = 0;

    template <class T>
    [[nodiscard]] std::span<const T> of(const std::vector<T>& all) const {
        return std::span(all).subspan(first, count);
    }
};

/// A group whose items must be sorted one by one.
struct OrderedGroup {
    BatchKey key;
    const GroupNode* leaf;
    std::size_t viewpoint;
};

class Plan {
public:
    void clear();
    /// The camera must come first. `sources` have trees whose leaves are among `groups`.
    void add(const Shot& shot, const Groups& groups, std::span<const Trees* const> sources, Viewpoint viewpoint,
             Role role);

    /// What belongs to one viewpoint.
    struct Share {
        Span jobs;
        Span batches;
    };

    std::vector<Viewpoint> viewpoints;
    std::vector<Share> shares;
    std::vector<Job> jobs;
    std::vector<const GroupNode*> leaves;  ///< For each job.
    std::vector<Batch> batches;            ///< A batch's tally is its own index.
    std::uint32_t record_count = 0;
    /// Of the camera: all ways of drawing that depend on order, and the groups in view that have one.
    std::vector<BatchKey> ordered_keys;
    std::vector<OrderedGroup> ordered_groups;
    /// The groups of posed items that any viewpoint may see, each with the index of that viewpoint.
    std::vector<std::pair<const GroupNode*, std::size_t>> posed_groups;

private:
    struct Visit {
        float order;
        const GroupNode* leaf;
        Job job;
        std::uint32_t kind = 0;  ///< Into `kinds_`.
        std::uint32_t band = 0;
        bool close = false;
        bool ends_part = false;
    };

    void list_trees(std::span<const Trees* const> sources, Role role, const Shot& shot);
    void add_visits(const GroupNode& leaf, const glm::dvec3& eye, Job job);
    void hand_over(const Groups& groups, const Lens& lens);
    void sort_near_first(const Shot& shot);
    void cut_far_view();
    void add_batches();

    struct Candidate {
        BatchKey key;
        const GroupTree* tree;
        bool posed;
        uint index_set;
        uint side;
    };

    std::vector<Candidate> trees_;
    std::vector<BatchKey> kinds_;
    std::vector<Visit> visits_;
    std::vector<Visit> sorted_;
    std::vector<std::uint64_t> order_;
};

}  // namespace highvane::render
