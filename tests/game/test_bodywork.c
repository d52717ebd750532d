#include "anim/cast.h"

#include "game/vehicle/bodywork.h"

#define CAR(model) "{'tag': 'Car', 'Transform': {'Position': [0, 1, 0]}, 'Vehicle': {}" model "}"
#define MODEL(path) ", 'Mesh': {'FilePath': '" path "'}"

static const sp_bodywork *bodywork_of(const sp_world *world)
{
    const sp_bodywork *bodywork = sp_get(world, test_entity(world, "Car"), &sp_bodywork_component);
    assert_present(bodywork);
    return bodywork;
}

/// How high the lowest of a wheel's vertices is drawn.
static double bottom_of_wheel(const sp_world *world, size_t wheel)
{
    const sp_posture *posture = posture_of(world, "Car");
    sp_pose holder = sp_transform_world_pose(world, bodywork_of(world)->holder);
    double lowest = INFINITY;
    SP_EACH (const sp_part, part, &posture->model->parts) {
        bool is_wheel = sp_model_frame_is_under(posture->model, part->frame, bodywork_of(world)->wheels[wheel].frame);
        for (size_t i = 0; is_wheel && i < posture->model->geometries.items[part->geometry].vertices.count; i++) {
            sp_vec3 point = sp_model_place_vertex(posture->model, part, i, posture->frames, posture->weights);
            lowest = fmin(lowest, sp_pose_apply(&holder, point).y);
        }
    }
    return lowest;
}

/// Where one of the vehicle's axes, fixed to the wheel at rest, points now.
static sp_vec3 wheel_axis(const sp_world *world, size_t wheel, sp_vec3 axis)
{
    const sp_posture *posture = posture_of(world, "Car");
    int frame = bodywork_of(world)->wheels[wheel].frame;
    sp_affine placing = sp_affine_of_pose(&bodywork_of(world)->placing);
    sp_affine facing = sp_affine_of_pose(&bodywork_of(world)->facing);
    sp_affine rest = sp_affine_mul(&facing, &posture->model->rest.items[frame]);
    sp_affine now = sp_affine_mul(&placing, &posture->frames[frame]);
    sp_affine undo = sp_affine_inverse(&rest);
    return sp_vec3_normalize(sp_affine_turn(&now, sp_affine_turn(&undo, axis)));
}

static void assert_drives(const char *entities, size_t wheel_nodes)
{
    sp_world *world = start_with_data(entities);
    idle(world, 120);
    const sp_bodywork *bodywork = bodywork_of(world);
    assert_int_equal(bodywork->wheel_count, wheel_nodes);
    for (size_t i = 0; i < wheel_nodes; i++) {
        assert_near(bottom_of_wheel(world, i), 0, 0.02);
    }
    test_set(world, "Car", "DriveIntent.Throttle", "1");
    idle(world, 20);
    sp_vec3 top = wheel_axis(world, 0, SP_UP);
    sp_chassis chassis;
    assert_true(sp_vehicle_chassis(world, test_entity(world, "Car"), &chassis));
    double radius = chassis.wheels[0].radius;
    assert_near(atan2(top.z, top.y) * radius / position_of(world, "Car").z, 1, 0.25);

    test_set(world, "Car", "DriveIntent.Steer", "-1");
    idle(world, 30);
    for (size_t i = 0; i < wheel_nodes; i++) {
        bool steers =
            !bodywork->wheels[i].is_axle && bodywork->wheels[i].bounds.min.z > sp_bounds_centre(&bodywork->body).z;
        assert_true((wheel_axis(world, i, (sp_vec3){1, 0, 0}).z < -0.2) == steers);
    }
    test_set(world, "Car", "DriveIntent.Steer", "0");
    idle(world, 600);
    assert_true(strtod(test_get(world, "Car", "Vehicle.SpeedKmh"), NULL) > 90);
    test_set(world, "Car", "DriveIntent.Steer", "1");
    for (int tick = 0; tick < 240; tick++) {
        idle(world, 1);
        assert_true(sp_quat_rotate(sp_transform_world_pose(world, test_entity(world, "Car")).rotation, SP_UP).y > 0.95);
    }
    assert_string_equal(test_log(), "");
    end_with_data(world);
}

TEST(artists_cars_drive_on_their_own_wheels_from_a_scene_alone)
{
    assert_drives(CAR(MODEL("kenney-cars/taxi.glb")), 4);
    assert_drives(CAR(MODEL("quaternius/vehicles/Taxi.fbx")), 3);
    assert_drives(
        CAR(MODEL("quaternius/vehicles/SUV.fbx") ", 'BoxCollider': {'Size': [0.9, 0.5, 2.2], 'Offset': [0, 0, 0]}"), 3);
}

TEST(the_kits_cars_drive_as_models_and_as_stand_ins)
{
    assert_drives(CAR(MODEL("builtin:taxi")), 4);
    assert_drives(CAR(MODEL("builtin:van")), 4);
    assert_drives(CAR(""), 4);
    assert_drives(CAR(", 'BoxCollider': {'Size': [1.2, 0.5, 2.2]}"), 4);
}

static sp_vec3 drawn_wheel(sp_world *world, const char *name)
{
    return sp_vec3_sub(bone_of(world, "Car", name), position_of(world, "Car"));
}

TEST(a_model_is_turned_so_that_its_front_wheels_lead)
{
    sp_world *world = start_with_data(CAR(MODEL("kenney-cars/taxi.glb")));
    assert_true(drawn_wheel(world, "wheel_frontLeft").z > drawn_wheel(world, "wheel_backLeft").z + 1);
    end_with_data(world);
    assert_drives(CAR(MODEL("quaternius/vehicles/Bus.fbx")), 2);
    assert_drives(
        "{'id': '00000000000000a1', 'tag': 'Car', 'Transform': {'Position': [0, 2, 0]}, 'Vehicle': {}}, "
        "{'parent': '00000000000000a1', 'Transform': {'Position': [0, -1, 0], 'Scale': [1.4, 1.4, 1.4]}" MODEL(
            "kenney-cars/van.glb") "}",
        4);
}

TEST(a_collider_that_was_fitted_to_the_model_is_not_saved)
{
    sp_world *world = start_on_ground(CAR(MODEL("builtin:bus")));
    assert_between(strtod(test_get(world, "Car", "BoxCollider.Size[2]"), NULL), 5.3, 5.8);
    assert_null(strstr(strstr(test_world_text(world, SP_SCENE_AUTHORED), "Car"), "BoxCollider"));
    test_set(world, "Car", "Mesh.FilePath", "'builtin:compact'");
    idle(world, 1);
    assert_between(strtod(test_get(world, "Car", "BoxCollider.Size[2]"), NULL), 1.7, 2);
    sp_world_destroy(world);
}

TEST(the_fit_follows_an_empty_entity_between_the_vehicle_and_its_model)
{
    sp_world *world = start_on_ground("{'id': '00000000000000a1', 'tag': 'Car', 'Vehicle': {}}, "
                                      "{'id': '00000000000000a2', 'parent': '00000000000000a1', 'tag': 'Pivot'}, "
                                      "{'parent': '00000000000000a2'" MODEL("builtin:compact") "}");
    double length = number_of(world, "Car", "BoxCollider.Size[2]");
    test_set(world, "Pivot", "Transform.Scale", "[2, 2, 2]");
    idle(world, 1);
    assert_near(number_of(world, "Car", "BoxCollider.Size[2]"), 2 * length, 1e-3);
    sp_world_destroy(world);
}

TEST(a_stretched_stand_in_is_not_blamed_on_the_author)
{
    sp_world *world = start_on_ground(CAR(", 'BoxCollider': {'Size': [0.6, 0.6, 0.5]}"));
    idle(world, 1);
    assert_null(strstr(test_log(), "do not roll"));
    sp_world_destroy(world);
}

static double glow_of(const sp_world *world, sp_lamp lamp)
{
    return posture_of(world, "Car")->glow[bodywork_of(world)->lamps[lamp]];
}

TEST(lamps_flames_and_dents_show_what_the_car_does)
{
    sp_world *world = start_on_ground(CAR(MODEL("builtin:police_car")));
    idle(world, 60);
    assert_near(glow_of(world, SP_LAMP_SIREN_RED) + glow_of(world, SP_LAMP_REVERSE), 0, 0);
    test_set(world, "Car", "Vehicle.NitroSeconds", "5");
    test_set(world, "Car", "DriveIntent", "{'Throttle': 1, 'Nitro': true}");
    idle(world, 30);
    const sp_affine *flames = &posture_of(world, "Car")->frames[bodywork_of(world)->nitro];
    assert_between(sp_affine_determinant(flames), 0.99, 1.5);
    assert_between(glow_of(world, SP_LAMP_BRAKE), 0, 0.2);
    test_set(world, "Car", "DriveIntent", "{'Throttle': 0, 'Nitro': false, 'Brake': 1}");
    idle(world, 2);
    assert_near(sp_affine_determinant(&posture_of(world, "Car")->frames[bodywork_of(world)->nitro]), 0, 0);
    assert_near(glow_of(world, SP_LAMP_BRAKE), 1, 0);
    idle(world, 120);
    assert_near(glow_of(world, SP_LAMP_REVERSE), 1, 0);

    test_set(world, "Car", "DriveIntent", "{'Brake': 0, 'Parked': true}");
    test_set(world, "Car", "Vehicle", "{'Damage': 0.5, 'SirenLights': true}");
    idle(world, 400);
    assert_near(posture_of(world, "Car")->weights[0], 0.5, 0);
    double red = glow_of(world, SP_LAMP_SIREN_RED);
    idle(world, 12);
    assert_near(glow_of(world, SP_LAMP_SIREN_RED), 6 - red, 0);
    assert_near(glow_of(world, SP_LAMP_SIREN_BLUE), red, 0);
    sp_world_destroy(world);
}

TEST(a_mesh_collider_leaves_out_the_wheels)
{
    sp_world *world = start_with_data(CAR(MODEL("builtin:taxi") ", 'MeshCollider': {}"));
    idle(world, 180);
    assert_near(position_of(world, "Car").y, 0, 0.06);
    assert_near(bottom_of_wheel(world, 0), 0, 0.02);
    sp_entity_remove(world, test_entity(world, "Car"), "Vehicle", NULL);
    idle(world, 1);
    const sp_mesh_collider *collider = sp_get(world, test_entity(world, "Car"), &sp_mesh_collider_component);
    assert_null(collider->omits);
    end_with_data(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(artists_cars_drive_on_their_own_wheels_from_a_scene_alone),
        cmocka_unit_test(the_kits_cars_drive_as_models_and_as_stand_ins),
        cmocka_unit_test(a_model_is_turned_so_that_its_front_wheels_lead),
        cmocka_unit_test(a_collider_that_was_fitted_to_the_model_is_not_saved),
        cmocka_unit_test(the_fit_follows_an_empty_entity_between_the_vehicle_and_its_model),
        cmocka_unit_test(a_stretched_stand_in_is_not_blamed_on_the_author),
        cmocka_unit_test(lamps_flames_and_dents_show_what_the_car_does),
        cmocka_unit_test(a_mesh_collider_leaves_out_the_wheels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
