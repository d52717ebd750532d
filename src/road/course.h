/// The centre lines of roads, before they are cut at junctions.
#pragma once

#include "road/line.h"
#include "road/road.h"

/// No road is longer, in metres.
#define SP_LONGEST_ROAD 100000.0

typedef struct sp_course {
    sp_line line;
    const sp_road *road;
    sp_id id;
    bool is_hidden;
} sp_course;

typedef SP_ARRAY(sp_course) sp_courses;

/// Appends one course, or two for a piece that is a junction; none if it has no length. False if it is too long.
bool sp_courses_add(sp_courses *courses, const sp_road *road, sp_id id, const sp_pose *pose);
void sp_courses_deinit(sp_courses *courses);

/// A place where a course ends, or meets another.
typedef struct sp_cut {
    uint32_t course;
    double along;
    sp_vec3 point; ///< Where the junction is; an end may have to move there.
} sp_cut;

typedef SP_ARRAY(sp_cut) sp_cuts;

/// Lists every cut, with those that move no road first.
void sp_courses_find_cuts(const sp_courses *courses, sp_cuts *cuts);
