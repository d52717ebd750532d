#include "support/test.h"

#include "core/random.h"

static sp_vec3 random_vector(sp_random *random, double reach)
{
    sp_vec3 v;
    v.x = sp_random_range(random, -reach, reach);
    v.y = sp_random_range(random, -reach, reach);
    v.z = sp_random_range(random, -reach, reach);
    return v;
}

TEST(roll_turns_first_and_yaw_last)
{
    sp_quat turn = sp_quat_from_euler((sp_vec3){SP_PI / 2, SP_PI / 2, SP_PI / 2});
    // Roll takes +X to +Y, pitch takes that to +Z, and yaw takes that to +X.
    assert_vec3_near(sp_quat_rotate(turn, (sp_vec3){1, 0, 0}), 1, 0, 0, 1e-12);
    assert_vec3_near(sp_quat_rotate(turn, (sp_vec3){0, 0, 1}), 0, -1, 0, 1e-12);
}

TEST(angles_read_back_as_the_same_rotation_even_when_pointing_straight_up)
{
    sp_random random = sp_random_stream(1, "angles");
    for (int i = 0; i < 1000; i++) {
        sp_vec3 angles = random_vector(&random, 7);
        angles.x = i % 10 == 0 ? copysign(SP_PI / 2, angles.x) : angles.x;
        sp_quat turn = sp_quat_from_euler(angles);
        sp_vec3 expected = sp_quat_rotate(turn, (sp_vec3){1, 2, 3});
        sp_quat again = sp_quat_from_euler(sp_quat_to_euler(turn));
        assert_vec3_near(sp_quat_rotate(again, (sp_vec3){1, 2, 3}), expected.x, expected.y, expected.z, 1e-7);
    }
}

TEST(looking_points_minus_z_and_stays_level)
{
    sp_quat look = sp_quat_look((sp_vec3){3, -4, 0});
    assert_vec3_near(sp_quat_rotate(look, (sp_vec3){0, 0, -5}), 3, -4, 0, 1e-12);
    assert_near(sp_quat_rotate(look, (sp_vec3){1, 0, 0}).y, 0, 1e-12);
}

TEST(blending_takes_the_short_way_round)
{
    sp_quat middle =
        sp_quat_slerp(sp_quat_from_axis(SP_UP, sp_radians(170)), sp_quat_from_axis(SP_UP, sp_radians(-170)), 0.5);
    assert_vec3_near(sp_quat_rotate(middle, (sp_vec3){0, 0, 1}), 0, 0, -1, 1e-12);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(roll_turns_first_and_yaw_last),
        cmocka_unit_test(angles_read_back_as_the_same_rotation_even_when_pointing_straight_up),
        cmocka_unit_test(looking_points_minus_z_and_stays_level),
        cmocka_unit_test(blending_takes_the_short_way_round),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
