#include "support/test.h"

#include "editor/viewport/camera.h"
#include "editor/viewport/gizmo.h"

static const sp_gui_box picture = {{100, 50}, {900, 650}};
static const sp_lens lens = {.fov_deg = 60, .near_clip = 0.1, .far_clip = 1000};
static const sp_editor_camera oblique = {.position = {6, 7, 11}, .yaw_deg = 30, .pitch_deg = -25, .zoom = 1};
static const sp_editor_camera level = {.position = {1, 2, 13}, .zoom = 1};
static const sp_editor_camera flat = {.is_flat = true, .centre = {10, 20}, .zoom = 4};

static sp_gizmo gizmo_of(const sp_editor_camera *camera, sp_tool tool)
{
    return (sp_gizmo){
        sp_editor_camera_sight(camera, lens, picture), tool, {1, 2, 3}, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
}

/// Where the window shows a place that is so many metres from the centre.
static sp_vec2 at(const sp_gizmo *gizmo, sp_vec3 offset)
{
    sp_vec2 point;
    assert_true(sp_sight_project(&gizmo->sight, sp_vec3_add(gizmo->centre, offset), &point));
    return point;
}

/// The same in points, as handles are measured.
static sp_handle handle_at(const sp_gizmo *gizmo, sp_vec3 points)
{
    return sp_gizmo_handle_at(gizmo, at(gizmo, sp_vec3_scale(points, sp_sight_unit(&gizmo->sight, gizmo->centre))));
}

static sp_vec3 moved(const sp_gizmo *gizmo, sp_handle handle, sp_vec3 from, sp_vec3 to)
{
    double distances[3];
    assert_true(sp_gizmo_distances(gizmo, handle, at(gizmo, from), at(gizmo, to), distances));
    return (sp_vec3){distances[0], distances[1], distances[2]};
}

static double turned_deg(const sp_gizmo *gizmo, sp_handle handle, sp_vec3 from, sp_vec3 to)
{
    return sp_degrees(sp_gizmo_angle(gizmo, handle, at(gizmo, from), at(gizmo, to)));
}

TEST(each_handle_is_found_where_it_lies_at_any_distance)
{
    for (int back = 0; back <= 500; back += 250) {
        sp_editor_camera camera = oblique;
        camera.position = sp_vec3_add_scaled(camera.position, (sp_vec3){0.5, 0.5, 0.8}, back);
        sp_gizmo gizmo = gizmo_of(&camera, SP_TOOL_MOVE);
        assert_int_equal(handle_at(&gizmo, (sp_vec3){0}), SP_HANDLE_MIDDLE);
        assert_int_equal(handle_at(&gizmo, (sp_vec3){70, 0, 0}), SP_HANDLE_X);
        assert_int_equal(handle_at(&gizmo, (sp_vec3){0, 70, 0}), SP_HANDLE_Y);
        assert_int_equal(handle_at(&gizmo, (sp_vec3){0, 0, 70}), SP_HANDLE_Z);
        assert_int_equal(handle_at(&gizmo, (sp_vec3){30, 0, 30}), SP_HANDLE_XZ);
        assert_int_equal(handle_at(&gizmo, (sp_vec3){30, 30, 0}), SP_HANDLE_XY);
        assert_int_equal(handle_at(&gizmo, (sp_vec3){0, 120, 0}), SP_HANDLE_NONE);
        gizmo.tool = SP_TOOL_ROTATE;
        assert_int_equal(handle_at(&gizmo, (sp_vec3){51, 0, 51}), SP_HANDLE_Y);
        assert_int_equal(handle_at(&gizmo, (sp_vec3){0}), SP_HANDLE_NONE);
    }
}

TEST(a_dragged_point_stays_under_the_pointer)
{
    sp_gizmo gizmo = gizmo_of(&oblique, SP_TOOL_MOVE);
    assert_vec3_near(moved(&gizmo, SP_HANDLE_X, (sp_vec3){1, 0, 0}, (sp_vec3){3.5, 0, 0}), 2.5, 0, 0, 1e-9);
    assert_vec3_near(moved(&gizmo, SP_HANDLE_Z, (sp_vec3){0, 0, 1}, (sp_vec3){0, 0, -20}), 0, 0, -21, 1e-9);
    assert_vec3_near(moved(&gizmo, SP_HANDLE_XZ, (sp_vec3){1, 0, 1}, (sp_vec3){-2, 0, 3}), -3, 0, 2, 1e-9);
    gizmo.axes[0] = (sp_vec3){0.6, 0.8, 0};
    gizmo.axes[1] = (sp_vec3){-0.8, 0.6, 0};
    assert_vec3_near(moved(&gizmo, SP_HANDLE_X, (sp_vec3){0}, (sp_vec3){1.2, 1.6, 0}), 2, 0, 0, 1e-9);
}

TEST(a_drag_beyond_the_horizon_means_nothing)
{
    sp_gizmo gizmo = gizmo_of(&oblique, SP_TOOL_MOVE);
    double distances[3];
    assert_false(sp_gizmo_distances(&gizmo, SP_HANDLE_XZ, at(&gizmo, (sp_vec3){0}), picture.min, distances));
}

TEST(a_ring_turns_the_way_that_it_is_pulled_from_either_side)
{
    sp_editor_camera behind = {.position = {1, 2, -7}, .yaw_deg = 180, .zoom = 1};
    const sp_editor_camera *cameras[] = {&level, &behind, &flat};
    for (size_t i = 0; i < SP_COUNT(cameras); i++) {
        sp_gizmo gizmo = gizmo_of(cameras[i], SP_TOOL_ROTATE);
        assert_near(turned_deg(&gizmo, SP_HANDLE_Z, (sp_vec3){1, 0, 0}, (sp_vec3){0, 2, 0}), 90, 1e-6);
        assert_near(turned_deg(&gizmo, SP_HANDLE_Z, (sp_vec3){1, 0, 0}, (sp_vec3){1, -1, 0}), -45, 1e-6);
    }
}

TEST(a_ring_that_is_seen_edge_on_is_rolled)
{
    sp_gizmo gizmo = gizmo_of(&level, SP_TOOL_ROTATE);
    assert_near(sp_gizmo_angle(&gizmo, SP_HANDLE_Y, (sp_vec2){500, 350}, (sp_vec2){536, 300}), 0.5, 1e-6);
    assert_near(sp_gizmo_angle(&gizmo, SP_HANDLE_X, (sp_vec2){500, 350}, (sp_vec2){400, 386}), 0.5, 1e-6);
}

TEST(an_arm_scales_by_its_stretch_and_the_middle_never_flips)
{
    sp_gizmo gizmo = gizmo_of(&level, SP_TOOL_SCALE);
    assert_near(sp_gizmo_factor(&gizmo, SP_HANDLE_X, (sp_vec2){584, 350}, (sp_vec2){668, 390}), 2, 1e-6);
    assert_near(sp_gizmo_factor(&gizmo, SP_HANDLE_Y, (sp_vec2){500, 266}, (sp_vec2){500, 308}), 0.5, 1e-6);
    assert_near(sp_gizmo_factor(&gizmo, SP_HANDLE_MIDDLE, (sp_vec2){500, 350}, (sp_vec2){248, 350}), 0.125, 1e-6);
}

TEST(in_2d_there_is_no_depth_to_move_in)
{
    sp_gizmo gizmo = gizmo_of(&flat, SP_TOOL_MOVE);
    assert_int_equal(handle_at(&gizmo, (sp_vec3){0, 0, 70}), SP_HANDLE_MIDDLE);
    assert_vec3_near(moved(&gizmo, SP_HANDLE_MIDDLE, (sp_vec3){0}, (sp_vec3){5, -7, 9}), 5, -7, 0, 1e-9);
    assert_vec3_near(moved(&gizmo, SP_HANDLE_Y, (sp_vec3){0}, (sp_vec3){5, -7, 0}), 0, -7, 0, 1e-9);
}

TEST(zooming_keeps_what_is_under_the_pointer)
{
    sp_editor_camera camera = flat;
    sp_gizmo before = gizmo_of(&camera, SP_TOOL_MOVE);
    sp_vec2 point = at(&before, (sp_vec3){30, 40, 0});
    sp_editor_camera_zoom(&camera, &before.sight, point, 1000);
    sp_gizmo after = gizmo_of(&camera, SP_TOOL_MOVE);
    assert_near(camera.zoom, 64, 0);
    assert_near(sp_vec2_length(sp_vec2_sub(at(&after, (sp_vec3){30, 40, 0}), point)), 0, 1e-9);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_handle_is_found_where_it_lies_at_any_distance),
        cmocka_unit_test(a_dragged_point_stays_under_the_pointer),
        cmocka_unit_test(a_drag_beyond_the_horizon_means_nothing),
        cmocka_unit_test(a_ring_turns_the_way_that_it_is_pulled_from_either_side),
        cmocka_unit_test(a_ring_that_is_seen_edge_on_is_rolled),
        cmocka_unit_test(an_arm_scales_by_its_stretch_and_the_middle_never_flips),
        cmocka_unit_test(in_2d_there_is_no_depth_to_move_in),
        cmocka_unit_test(zooming_keeps_what_is_under_the_pointer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
