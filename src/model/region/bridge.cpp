#include "model/region/bridge.h"

#include <clipper.hpp>

#include <cmath>

namespace
{

/// Clipper works in whole numbers. A power of two keeps whole metres exact.
constexpr double steps_per_metre = 1024;

constexpr double longest_spike = 3;     // In offsets.
constexpr double arc_error = 0.04;      // In metres.
constexpr double furthest_point = 1e12; // Clipper throws beyond its range.

ClipperLib::cInt to_steps(double metres)
{
    return std::llround(std::fmax(-furthest_point, std::fmin(metres, furthest_point)) * steps_per_metre);
}

ClipperLib::Paths to_clipper(sp_clipper_paths paths)
{
    ClipperLib::Paths converted(paths.count);
    for (size_t i = 0; i < paths.count; i++) {
        converted[i].reserve(paths.items[i].count);
        for (size_t k = 0; k < paths.items[i].count; k++) {
            converted[i].emplace_back(to_steps(paths.items[i].points[k].x), to_steps(paths.items[i].points[k].y));
        }
    }
    return converted;
}

void hand_over(const ClipperLib::Paths &rings, sp_clipper_sink *sink, void *context)
{
    std::vector<sp_vec2> points;
    for (const ClipperLib::Path &ring : rings) {
        points.clear();
        for (const ClipperLib::IntPoint &point : ring) {
            points.push_back(
                {static_cast<double>(point.X) / steps_per_metre, static_cast<double>(point.Y) / steps_per_metre});
        }
        sink(context, {points.data(), points.size()});
    }
}

} // namespace

void sp_clipper_combine(sp_region_op op, sp_clipper_paths a, sp_clipper_paths b, sp_clipper_sink *sink, void *context)
{
    static constexpr ClipperLib::ClipType kinds[] = {ClipperLib::ctIntersection, ClipperLib::ctUnion,
                                                     ClipperLib::ctDifference};
    ClipperLib::Clipper clipper;
    clipper.AddPaths(to_clipper(a), ClipperLib::ptSubject, true);
    clipper.AddPaths(to_clipper(b), ClipperLib::ptClip, true);
    ClipperLib::Paths rings;
    clipper.Execute(kinds[op], rings, ClipperLib::pftNonZero, ClipperLib::pftNonZero);
    hand_over(rings, sink, context);
}

void sp_clipper_offset(sp_clipper_paths paths, bool are_open, double distance, sp_region_corner corner,
                       sp_clipper_sink *sink, void *context)
{
    ClipperLib::ClipperOffset offset(longest_spike, arc_error * steps_per_metre);
    offset.AddPaths(to_clipper(paths), corner == SP_CORNER_ROUND ? ClipperLib::jtRound : ClipperLib::jtMiter,
                    are_open ? ClipperLib::etOpenButt : ClipperLib::etClosedPolygon);
    ClipperLib::Paths rings;
    offset.Execute(rings, distance * steps_per_metre);
    hand_over(rings, sink, context);
}
