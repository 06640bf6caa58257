// Connects a chunk's triangles by position, and finds where their attributes are continuous.
#include "assets/mesh/survey.h"

#include "assets/mesh/disjoint_sets.h"
#include "assets/mesh/source.h"
#include "assets/mesh/triangle.h"

#include <algorithm>

namespace highvane::assets::preparation {
namespace {

/// Edges longer than this share of the chunk get a sample in the middle, besides those at their ends.
constexpr float long_edge_share = 1.0F / 24;
/// Times the mean length of a face.
constexpr float long_face = 1.5F;
/// An outline may be where another mesh continues the surface, so it counts for more than the strongest seam.
constexpr float outline_contrast = 8;
constexpr float uv_contrast = 4;
constexpr float color_contrast = 4;
constexpr float crease_contrast = 0.2F;
/// A smooth normal may turn by this much across a chunk before the loss of its detail shows.
constexpr float least_normal_turn = 16;
/// Weights that were rounded differently on the two sides of a seam part by less than this share of the chunk.
constexpr float unseen_tear_share = 1.0F / 1024;

Spot spot(const Vertex& vertex) {
    return Spot::at(vertex.position, vertex.motion);
}

float largest_gap(const glm::vec4& gaps) {
    const glm::vec4 sizes = glm::abs(gaps);
    return std::max({sizes.x, sizes.y, sizes.z, sizes.w});
}

/// A hash of a cell in a 16 by 16 grid on the texture, and of a coarse colour. All values are from 0 to 1.
std::uint8_t swatch_of(const glm::vec4& uvs, const glm::vec4& color) {
    const glm::uvec4 cell(glm::clamp(uvs * 16.0F, 0.0F, 15.0F));
    const glm::uvec4 shade(glm::sqrt(glm::clamp(color, 0.0F, 1.0F)) * 5.0F);
    return static_cast<std::uint8_t>(cell.x + (16 * cell.y) + (7 * cell.z) + (83 * cell.w) + (37 * shade.r) +
                                     (101 * shade.g) + (59 * shade.b) + (149 * shade.a));
}

class Surveyor {
public:
    Surveyor(const Geometry& geometry, Surface& surface, Survey& survey)
        : geometry_(geometry), surface_(surface), survey_(survey), lowest_uvs_(geometry.vertices[0].uvs) {
        glm::vec4 highest_uvs = lowest_uvs_;
        for (const Vertex& vertex : geometry.vertices) {
            lowest_uvs_ = glm::min(lowest_uvs_, vertex.uvs);
            highest_uvs = glm::max(highest_uvs, vertex.uvs);
        }
        uv_range_ = glm::clamp(highest_uvs - lowest_uvs_, 1e-6F, 1.0F);
        survey_.box = bounds_of(geometry);
        survey_.size = glm::distance(survey_.box.min, survey_.box.max);
    }

    void add_faces(const std::vector<bool>& locked) {
        std::vector<Vec3> positions;
        positions.reserve(geometry_.vertices.size());
        for (const Vertex& vertex : geometry_.vertices) positions.push_back(from_glm(vertex.position));
        Points points = find_points(positions);
        surface_.points.resize(points.count);
        if (survey_.drift.any()) set_motions(points.of_vertex);
        for (std::size_t index = 0; index < positions.size(); ++index) {
            Point& point = surface_.points[points.of_vertex[index]];
            point.position = to_glm(positions[index]);
            point.locked = point.locked || locked[index];
        }
        surface_.face_count = geometry_.indices.size() / 3;
        surface_.faces.resize(surface_.face_count);
        triangles_.reserve(surface_.face_count);
        for (std::uint32_t index = 0; index < surface_.faces.size(); ++index) {
            Face& face = surface_.faces[index];
            for (std::uint32_t place = 0; place < 3; ++place) {
                face.points[place] = points.of_vertex[geometry_.indices[(3 * index) + place]];
                surface_.link(index, place);
            }
            // Scaling the chunk can merge points whose coordinates are vanishingly small.
            const auto [a, b, c] = face.points;
            if (a == b || b == c || c == a) surface_.remove(index);
            const Triangle& triangle = triangles_.emplace_back(surface_.corners(face));
            survey_.face_normals.push_back(triangle.normal());
            const glm::vec3 normal = vertex(3 * index).normal;
            face.flat = glm::dot(normal, triangle.normal()) > 0.995F &&
                        glm::distance(normal, vertex((3 * index) + 1).normal) < 3e-4F &&
                        glm::distance(normal, vertex((3 * index) + 2).normal) < 3e-4F &&
                        vertex(3 * index).turn == vertex((3 * index) + 1).turn &&
                        vertex(3 * index).turn == vertex((3 * index) + 2).turn;
            // What only a pose opens cannot be judged at rest.
            if (survey_.drift.any() && !face.removed && triangle.area() == 0) {
                for (const std::uint32_t point : face.points) surface_.points[point].locked = true;
            }
        }
    }

    /// Joins the corners that are continuous across each edge, and lists the edges that show as lines.
    void join_edges() {
        const auto corner_count = static_cast<std::uint32_t>(geometry_.indices.size());
        DisjointSets paints(corner_count);
        DisjointSets bases(corner_count);
        DisjointSets charts(surface_.faces.size());
        std::vector<float> seam_lengths(surface_.faces.size());
        for (std::uint32_t edge = 0; edge < corner_count; ++edge) {
            const std::uint32_t end = next_corner(edge);
            bool open = true;
            bool seam = true;
            float contrast = 0;
            for_each_twin(edge, [&](std::uint32_t twin) {
                const std::uint32_t twin_end = next_corner(twin);
                // The rim of a sheet that is made of two back-to-back layers is an outline too.
                open = open && glm::dot(triangles_[edge / 3].normal(), triangles_[twin / 3].normal()) < -0.9F;
                if (paint(edge) == paint(twin_end) && paint(end) == paint(twin)) {
                    seam = false;
                    paints.join(edge, twin_end);
                    charts.join(edge / 3, twin / 3);
                }
                if (basis(edge) == basis(twin_end)) bases.join(edge, twin_end);
                contrast = std::max({contrast, contrast_between(edge, twin_end), contrast_between(end, twin)});
            });
            if (seam) seam_lengths[edge / 3] += glm::distance(vertex(edge).position, vertex(end).position);
            if (open) surface_.points[point(edge)].on_outline = surface_.points[point(end)].on_outline = true;
            if (open) contrast = outline_contrast;
            if (contrast > 0) survey_.lines.push_back({.face = edge / 3, .place = edge % 3, .contrast = contrast});
        }
        for (std::uint32_t corner = 0; corner < corner_count; ++corner) {
            number(corner, paints.find(corner), &Face::paints, surface_.paints, paint(corner));
            number(corner, bases.find(corner), &Face::bases, surface_.bases, basis(corner));
        }
        add_charts(charts.number(), seam_lengths);
    }

    void add_pieces() {
        DisjointSets sets(surface_.points.size());
        for (const Face& face : surface_.faces) {
            sets.join(face.points[0], face.points[1]);
            sets.join(face.points[0], face.points[2]);
        }
        const Numbering pieces = sets.number();
        survey_.pieces.resize(pieces.count);
        for (std::size_t index = 0; index < surface_.points.size(); ++index) {
            Piece& piece = survey_.pieces[pieces.of_member[index]];
            piece.box.add(surface_.points[index].position);
            piece.locked = piece.locked || surface_.points[index].locked;
        }
        for (std::uint32_t face = 0; face < surface_.faces.size(); ++face) {
            Piece& piece = survey_.pieces[pieces.of_member[surface_.faces[face].points[0]]];
            piece.faces.push_back(face);
            for (std::uint32_t corner = 3 * face; corner < 3 * (face + 1); ++corner) {
                const float drift = survey_.drift.between(spot(vertex(corner)), spot(vertex(3 * piece.faces[0])));
                piece.stretch = std::max(piece.stretch, 2 * drift);
            }
        }
    }

    void add_samples() {
        const float long_edge = survey_.size * long_edge_share;
        std::vector<bool> paints_sampled(surface_.paints.size());
        std::vector<bool> bases_sampled(surface_.bases.size());
        survey_.samples.reserve(surface_.paints.size());
        sample_long_faces();
        for (std::uint32_t corner = 0; corner < geometry_.indices.size(); ++corner) {
            const Face& face = surface_.faces[corner / 3];
            const std::uint32_t place = corner % 3;
            glm::vec3 weights{};
            weights[static_cast<int>(place)] = 1;
            if (!paints_sampled[face.paints[place]] || (!face.flat && !bases_sampled[face.bases[place]])) {
                add_sample(corner / 3, weights);
                paints_sampled[face.paints[place]] = bases_sampled[face.bases[place]] = true;
            }
            const std::uint32_t to = point(next_corner(corner));
            const bool is_long = glm::distance(vertex(corner).position, surface_.points[to].position) > long_edge;
            // Flat at rest, such an edge may be a crease in a pose, and the corners alone would not miss it.
            const bool bends = vertex(corner).motion != vertex(next_corner(corner)).motion;
            if ((is_long || bends) && (face.points[place] < to || surface_.points[to].on_outline)) {
                weights[static_cast<int>(next_corner(place))] = 1;
                add_sample(corner / 3, weights / 2.0F);
            }
            if (place == 0 && triangles_[corner / 3].area() > long_edge * long_edge) {
                add_sample(corner / 3, glm::vec3(1.0F / 3));
            }
        }
    }

private:
    [[nodiscard]] const Vertex& vertex(std::uint32_t corner) const { return geometry_.at_corner(corner); }
    [[nodiscard]] Paint paint(std::uint32_t corner) const { return paint_of(vertex(corner)); }
    [[nodiscard]] Basis basis(std::uint32_t corner) const {
        return {vertex(corner).normal, vertex(corner).tangent, vertex(corner).turn};
    }
    [[nodiscard]] std::uint32_t point(std::uint32_t corner) const {
        return surface_.faces[corner / 3].points[corner % 3];
    }

    /// Vertices at one position that a pose pulls apart get points of their own. These are locked, so that the two
    /// sides still meet at rest.
    void set_motions(std::span<std::uint32_t> point_of_vertex) {
        std::vector<const Vertex*> firsts(surface_.points.size());
        std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> split_points;
        for (std::size_t index = 0; index < point_of_vertex.size(); ++index) {
            const Vertex& own = geometry_.vertices[index];
            std::uint32_t& point = point_of_vertex[index];
            if (firsts[point] == nullptr) firsts[point] = &own;
            surface_.points[point].motion = firsts[point]->motion;
            if (survey_.drift.between(spot(own), spot(*firsts[point])) <= survey_.size * unseen_tear_share) continue;
            surface_.points[point].locked = true;
            const auto [entry, added] =
                split_points.try_emplace({point, own.motion}, static_cast<std::uint32_t>(surface_.points.size()));
            if (added) surface_.points.push_back({.motion = own.motion, .locked = true});
            point = entry->second;
        }
    }

    /// An edge is named by the corner that it starts at. Its twins run the other way.
    template <class Visit>
    void for_each_twin(std::uint32_t edge, Visit visit) const {
        const std::uint32_t from = point(edge);
        const std::uint32_t to = point(next_corner(edge));
        const bool around_end = surface_.points[to].face_count <= surface_.points[from].face_count;
        if (surface_.points[around_end ? to : from].face_count > most_faces_at_point) return;
        surface_.around(around_end ? to : from, [&](std::uint32_t face, std::uint32_t place) {
            const std::uint32_t twin = (3 * face) + (around_end ? place : next_corner(next_corner(place)));
            if (point(twin) == to && point(next_corner(twin)) == from) visit(twin);
        });
    }

    /// From 0 to 1. The texture is unknown, so places far apart in it are taken to differ more.
    [[nodiscard]] float contrast_between(std::uint32_t first_corner, std::uint32_t second_corner) const {
        const Vertex& first = vertex(first_corner);
        const Vertex& second = vertex(second_corner);
        if (&first == &second) return 0;
        return std::min(1.0F, (uv_contrast * largest_gap((first.uvs - second.uvs) / uv_range_)) +
                                  (color_contrast * largest_gap(first.color - second.color)) +
                                  (crease_contrast * glm::distance(first.normal, second.normal)));
    }

    /// Gives `corner` the value of the first corner in its set, which is `leader`.
    template <class Value>
    void number(std::uint32_t corner, std::uint32_t leader, Numbers Face::* numbers, std::vector<Value>& values,
                const Value& value) {
        std::uint32_t& own = (surface_.faces[corner / 3].*numbers)[corner % 3];
        own = leader == corner ? static_cast<std::uint32_t>(values.size())
                               : (surface_.faces[leader / 3].*numbers)[leader % 3];
        if (leader == corner) values.push_back(value);
    }

    void add_charts(const Numbering& charts, std::span<const float> seam_lengths) {
        struct Totals {
            float area = 1e-30F;
            float perimeter = 0;
            glm::vec4 uvs{};
            glm::vec4 color{};
        };
        std::vector<Totals> totals(charts.count);
        for (std::uint32_t face = 0; face < surface_.faces.size(); ++face) {
            Totals& chart = totals[charts.of_member[face]];
            const float area = triangles_[face].area();
            const Paint middle =
                blend(glm::vec3(1.0F / 3), paint(3 * face), paint((3 * face) + 1), paint((3 * face) + 2));
            chart.area += area;
            chart.perimeter += seam_lengths[face];
            chart.uvs += glm::fract((uvs_of(middle) - lowest_uvs_) / (uv_range_ * 1.001F)) * area;
            chart.color += color_of(middle) * area;
        }
        for (const Totals& chart : totals) {
            const float half_sum = std::max(chart.perimeter / 4, std::sqrt(chart.area));
            const float length = half_sum + std::sqrt(std::max(0.0F, (half_sum * half_sum) - chart.area));
            survey_.chart_widths.push_back(chart.area / length);
        }
        for (std::uint32_t index = 0; index < surface_.faces.size(); ++index) {
            Face& face = surface_.faces[index];
            face.chart = charts.of_member[index];
            const Totals& chart = totals[face.chart];
            face.swatch = swatch_of(chart.uvs / chart.area, chart.color / chart.area);
        }
    }

    /// Corners alone would let the normals of a small bump spread over the faces around it. Those are often slivers, so
    /// only the change along their length says how much change would go unseen.
    void sample_long_faces() {
        const auto length_of = [](const Triangle& triangle) {
            const auto& [a, b, c] = triangle.corners();
            return std::max({glm::distance(a, b), glm::distance(b, c), glm::distance(c, a)});
        };
        float sum = 0;
        for (const Triangle& triangle : triangles_) sum += length_of(triangle);
        for (std::uint32_t index = 0; index < triangles_.size(); ++index) {
            const float length = length_of(triangles_[index]);
            if (surface_.faces[index].removed || length * static_cast<float>(triangles_.size()) <= sum * long_face)
                continue;
            add_sample(index, glm::vec3(1.0F / 3));
            Sample& sample = survey_.samples.back();
            float spread = 0;
            for (std::uint32_t corner = 3 * index; corner < 3 * index + 3; ++corner)
                spread += glm::distance(vertex(corner).normal, sample.normal);
            sample.normal_slope = (least_normal_turn / survey_.size) + (4 * spread / length);
        }
    }

    void add_sample(std::uint32_t index, const glm::vec3& weights) {
        Face& face = surface_.faces[index];
        const Vertex& a = vertex(3 * index);
        const Vertex& b = vertex((3 * index) + 1);
        const Vertex& c = vertex((3 * index) + 2);
        const std::array paints{paint_of(a), paint_of(b), paint_of(c)};
        const Triangle& triangle = triangles_[index];
        Sample sample{.position = blend(weights, a.position, b.position, c.position),
                      .chart = face.chart,
                      .paint = blend(weights, paints[0], paints[1], paints[2]),
                      .normal = blend(weights, a.normal, b.normal, c.normal),
                      .normal_slope = least_normal_turn / survey_.size};
        for (std::size_t part = 0; part < sample.paint.size(); ++part) {
            // A texture is filtered at least as much as if it were spread once across the whole chunk.
            const float least = part < first_color_part ? uv_range_[static_cast<int>(part)] / survey_.size : 0;
            sample.paint_slope[part] =
                std::max(least, triangle.slope(paints[0][part], paints[1][part], paints[2][part]));
        }
        for (int part = 0; part < 3; ++part) {
            sample.normal_slope += triangle.slope(a.normal[part], b.normal[part], c.normal[part]);
        }
        surface_.next_samples.push_back(face.first_sample);
        face.first_sample = static_cast<std::uint32_t>(survey_.samples.size());
        survey_.samples.push_back(sample);
        if (survey_.drift.any()) survey_.spots.push_back({triangle.corners(), {a.motion, b.motion, c.motion}, weights});
    }

    const Geometry& geometry_;
    Surface& surface_;
    Survey& survey_;
    std::vector<Triangle> triangles_;
    glm::vec4 lowest_uvs_;
    glm::vec4 uv_range_{};  // At most one repeat of the texture.
};

}  // namespace

Survey survey_chunk(const Geometry& geometry, const std::vector<bool>& locked, Drift drift, Surface& surface) {
    Survey survey{.drift = std::move(drift)};
    Surveyor surveyor(geometry, surface, survey);
    surveyor.add_faces(locked);
    surveyor.join_edges();
    surveyor.add_pieces();
    surveyor.add_samples();
    return survey;
}

}  // namespace highvane::assets::preparation
