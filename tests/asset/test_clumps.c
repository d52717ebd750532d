// What a DFF holds besides one clump's meshes: more clumps, cameras, lamps that move and a collision model.
#include "asset/export.h"
#include "core/file.h"
#include "ecs/query.h"
#include "scene/camera.h"
#include "scene/light.h"
#include "scene/transform.h"
#include "support/clumps.h"
#include "support/game.h"
#include "support/models.h"
#include "support/program.h"

#define GROUND "{'tag': 'Ground', 'Transform': {'Position': [0, -0.5, 0]}, 'BoxCollider': {'Size': [500, 0.5, 500]}}"

static const char *convert(const char *from, const char *to)
{
    sp_error err;
    assert_ok(sp_convert_model(from, to, NULL, &err), err);
    return to;
}

static const char *through_gltf(const char *dff)
{
    return convert(convert(dff, test_path("a.glb")), test_path("b.dff"));
}

static void put_box(sp_text *file, const char *name, float x, float half)
{
    test_clump c = {0};
    test_clump_box(&c, test_clump_frame(&c, name, -1, (sp_rw_vec){x, 0, 0}), (sp_rw_vec){-half, -half, -half},
                   (sp_rw_vec){half, half, half}, (sp_rw_rgba){200, 200, 200, 255});
    test_clump_put(&c, file);
}

static const char *write_clumps(const char *folder)
{
    sp_text file = {0};
    put_box(&file, "shed", 0, 1);
    put_box(&file, "shed", 10, 1);    // Another one.
    put_box(&file, "shed", 0, 2);     // Another version of the first.
    put_box(&file, "shed_L1", 20, 1); // For the distance.
    put_box(&file, "fence", 0, 1.5F);
    return test_clumps_save(&file, folder, "yard.dff");
}

TEST(every_clump_shows_but_versions_of_an_earlier_one_and_all_come_back_from_gltf)
{
    const char *path = write_clumps(test_folder());
    const char *copy = test_path("copy.dff");
    assert_status(SPRAWL("convert", path, copy), 0);
    assert_status(RUN("cmp", path, copy), 0);
    const char *paths[] = {path, through_gltf(path)};
    for (size_t i = 0; i < SP_COUNT(paths); i++) {
        const sp_model *model = test_load_model(paths[i]);
        assert_int_equal(model->parts.count, 3);
        assert_vec3_near(model->bounds.max, 11, 1.5, 1.5, 1e-5);
        const char *info = SPRAWL("info", paths[i]).out;
        assert_contains(info, "\"clumps\": 5");
        assert_contains(info, "\"atomics\": 5");
        assert_contains(info, "\"shed_L1\"");
    }
}

TEST(import_settings_choose_the_clumps)
{
    const char *folder = test_folder();
    const char *path = write_clumps(folder);
    test_write(folder, "yard.dff.import.json", "{\"Clumps\": [3, 4]}");
    const sp_model *model = test_load_model(path);
    assert_int_equal(model->parts.count, 2);
    assert_vec3_near(model->bounds.max, 21, 2, 2, 1e-5);
    test_write(folder, "yard.dff.import.json", "{\"Clumps\": [6]}");
    assert_contains(test_model_refusal(path), "clump 6, and it has those from 1 to 5");
}

TEST(a_persons_second_build_has_its_own_skeleton_and_takes_the_clips)
{
    const char *folder = test_folder();
    const char *one = test_write_rw_person(folder);
    sp_text file = {0};
    sp_text both = {0};
    assert_true(sp_file_read(one, 1 << 20, &file, NULL));
    sp_put_bytes(&both, file.chars, file.length);
    sp_put_bytes(&both, file.chars, file.length);
    sp_text_deinit(&file);
    const char *path = test_clumps_save(&both, folder, "moves.dff");
    assert_int_equal(test_load_model(through_gltf(path))->skins.count, 1);
    test_points first = test_pose_model(test_load_model(path), test_load_model(path)->clips.items, 0.3);
    test_write(folder, "moves.dff.import.json", "{\"Clumps\": [2]}");
    const sp_model *model = test_load_model(path);
    assert_int_equal(model->frames.items[model->skins.items[0].bones.items[0].frame].clump, 1);
    test_points second = test_pose_model(model, model->clips.items, 0.3);
    assert_between(test_points_gap(&first, &second), 0, 1e-4);
    sp_array_deinit(&first);
    sp_array_deinit(&second);
}

static sp_view view_through(const char *model, const char *name)
{
    const char *root = test_project(test_format("{'entities': [{'tag': 'Set', 'Transform': {'Position': [100, 0, 0]},"
                                                "'Mesh': {'FilePath': 'set.glb'}, 'Camera': {'FromModel': '%s'}}]}",
                                                name));
    convert(model, test_format("%s/set.glb", root));
    sp_game *game = test_game_start(root);
    test_game_step(game, 1);
    sp_view view = sp_view_blend(game->world, 1);
    sp_game_destroy(game);
    return view;
}

static void assert_looks(sp_view view, sp_vec3 from, sp_vec3 along, double fov_deg)
{
    assert_vec3_near(view.position, from.x, from.y, from.z, 1e-3);
    assert_vec3_near(sp_quat_rotate(view.rotation, (sp_vec3){0, 0, -1}), along.x, along.y, along.z, 1e-5);
    assert_vec3_near(sp_quat_rotate(view.rotation, SP_UP), 0, 1, 0, 1e-5);
    assert_near(view.lens.fov_deg, fov_deg, 1e-3);
}

TEST(a_camera_looks_through_one_of_a_dffs)
{
    test_clump c = {0};
    int root = test_clump_frame(&c, "set", -1, (sp_rw_vec){0});
    uint32_t frame = (uint32_t)test_clump_frame(&c, "Door", root, (sp_rw_vec){1, -8, 2});
    c.frames[frame].right = (sp_rw_vec){-1, 0, 0};
    c.frames[frame].up = (sp_rw_vec){0, 0, 1};
    c.frames[frame].at = (sp_rw_vec){0, 1, 0};
    c.clump.cameras = (sp_rw_camera[]){{frame, {2, 1}, {0}, 0.5F, 70, 0, SP_RW_PERSPECTIVE},
                                       {frame, {2, 1}, {0}, 0.5F, 70, 0, SP_RW_PARALLEL},
                                       {frame, {NAN, 0}}};
    c.clump.camera_count = 3;
    const char *path = through_gltf(test_clump_save(&c, test_folder(), "set.dff"));
    assert_int_equal(test_load_model(path)->frames.count, 3);
    assert_int_equal(test_load_model(path)->cameras.count, 2);
    sp_view view = view_through(path, "door");
    assert_looks(view, (sp_vec3){101, 2, 8}, (sp_vec3){0, 0, -1}, 90);
    assert_near(view.lens.far_clip, 70, 1e-5);
    assert_looks(view_through(path, "Camera 2"), (sp_vec3){101, 2, 8 + 114.5887}, (sp_vec3){0, 0, -1}, 1);
    test_log_capture();
    assert_looks(view_through(path, "Window"), (sp_vec3){100, 0, 0}, (sp_vec3){0, 0, -1}, 60);
    assert_contains(test_log(), "names \"Window\", which is none of the 2 cameras");
}

TEST(a_gltfs_camera_looks_the_same_way_as_a_dff)
{
    const char *path =
        test_write_gltf(test_folder(), "a.gltf",
                        "'cameras': [{'type': 'perspective', 'perspective': {'yfov': 0.5, 'znear': 0.1}}],"
                        "'nodes': [{'name': 'Shot', 'camera': 0, 'translation': [1, 2, 3], 'rotation': [0, 0.70710678, "
                        "0, 0.70710678]}]");
    assert_looks(view_through(path, "Shot"), (sp_vec3){101, 2, 3}, (sp_vec3){-1, 0, 0}, sp_degrees(0.5));
    assert_looks(view_through(convert(path, test_path("a.dff")), "Shot"), (sp_vec3){101, 2, 3}, (sp_vec3){-1, 0, 0},
                 sp_degrees(0.5));
}

TEST(a_lamp_and_a_camera_go_with_the_frame_that_a_clip_moves)
{
    const char *root =
        test_project("{'entities': [{'tag': 'Rig', 'Camera': {'FromModel': 'arm'},"
                     "'Mesh': {'FilePath': 'rig.dff', 'Clip': 'moves.ifp#walk_civi', 'IsPlaying': true}}]}");
    test_write_rw_person(root);
    test_clump c = {0};
    uint32_t arm =
        (uint32_t)test_clump_frame(&c, "arm", test_clump_frame(&c, "rig", -1, (sp_rw_vec){0}), (sp_rw_vec){0});
    c.frames[arm].hanim = &(sp_rw_hanim){0};
    c.clump.lights = &(sp_rw_light){arm, 40, {1, 0, 0}, .type = SP_RW_POINT};
    c.clump.cameras = &(sp_rw_camera){arm, {1, 1}, {0}, 0.5F, 70, 0, SP_RW_PERSPECTIVE};
    c.clump.light_count = c.clump.camera_count = 1;
    test_clump_save(&c, root, "rig.dff");
    sp_game *game = test_game_start(root);
    test_game_step(game, 48);
    sp_vec3 eye = sp_view_blend(game->world, 1).position;
    assert_near(eye.z, -1.5 * 48 / 64, 0.05);
    sp_query lamps = SP_QUERY(game->world, &sp_point_light_component);
    assert_true(sp_query_next(&lamps));
    assert_vec3_near(sp_transform_world_position(game->world, lamps.entity), eye.x, eye.y, eye.z, 1e-4);
    sp_game_destroy(game);
}

#define FIND_TOP                                                                                                       \
    "local function top(z) local _, hit = Physics.Raycast(Math.Vec3(0, 9, z), Math.Vec3(0, -1, z)) return hit.y end\n" \
    "local it = Entity.FindByTag('It') Wait(1)\n"

/// Its collision model reaches 3 m ahead, which is further than it is drawn, and only 1 m back.
static void assert_plays_with_car(const char *components, const char *lua)
{
    const char *root =
        test_project(test_format("{'entities': [" GROUND ", {'tag': 'It', 'Transform': {'Position': [0, 0.6, 0]},"
                                 "'Mesh': {'FilePath': 'car.dff'}, %s}]}",
                                 components));
    test_clump c = {0};
    test_clump_car(&c, true);
    test_clump_collide(&c, (sp_rw_vec){-0.8F, -1, -0.3F}, (sp_rw_vec){0.8F, 3, 0.3F});
    test_clump_save(&c, root, "car.dff");
    sp_game *game = test_game_start(root);
    assert_string_equal(test_game_run(game, test_format(FIND_TOP "%s", lua)), "");
    sp_game_destroy(game);
}

TEST(a_dffs_collision_model_is_its_collider_unless_another_is_stated)
{
#define IS_COLLISION_MODEL "assert(top(2.8) > 0.6 and top(0) < 1.1 and top(-1.6) < 0.1, top(2.8))\n"
#define IS_BOX "assert(top(2.8) < 0.1 and top(-1.6) > 0.6, top(-1.6))\n"
    assert_plays_with_car("'MeshCollider': {}", IS_COLLISION_MODEL);
    assert_plays_with_car("'Vehicle': {}, 'BoxCollider': {'Size': [0.8, 0.3, 2]}", IS_BOX);
    assert_plays_with_car("'Vehicle': {}", IS_COLLISION_MODEL
                          "Entity.Get(it, 'Mesh').CastShadows = false WaitTicks(2)\n" IS_COLLISION_MODEL
                          "Entity.Get(it, 'Mesh').FilePath = 'builtin:sedan' Wait(1)\n" IS_BOX
                          "Entity.Get(it, 'Mesh').FilePath = 'car.dff' Wait(1)\n" IS_COLLISION_MODEL
                          "Vehicle.SetThrottle(it, 1) Wait(3)\n"
                          "local at = Entity.Get(it, 'Transform').Position\n"
                          "assert(at.z > 10 and math.abs(at.x) < 0.5, at.z)");
}

static void assert_opens_without(test_clump *c, const char *part)
{
    const char *root = test_project("{'entities': [{'Mesh': {'FilePath': 'car.dff'}, 'MeshCollider': {}}]}");
    const char *path = test_clump_save(c, root, "car.dff");
    const char *warning = test_format("car.dff: it is loaded without its %s", part);
    const test_result results[] = {SPRAWL("info", path), SPRAWL("check", test_format("%s/scene.json", root)),
                                   SPRAWL("play", path, "--headless", "--ticks", "1")};
    for (size_t i = 0; i < SP_COUNT(results); i++) {
        assert_status(results[i], 0);
        assert_contains(test_format("%s%s", results[i].out, results[i].err), warning);
    }
    const sp_model *model = test_load_model(path);
    assert_true(model->parts.count > 0 && model->collision.indices.count == 0 && model->uv_motions.count == 0);
}

TEST(a_damaged_collision_model_is_left_out_with_a_warning)
{
    test_clump c = {0};
    test_clump_car(&c, true);
    sp_text junk = {0};
    sp_text_append(&junk, "COL3 and no more");
    test_clump_keep(&c, &c.clump.extras, SP_RW_COLLISION, &junk);
    assert_opens_without(&c, "collision model: ");

    test_clump_car(&c, true);
    test_clump_collide(&c, (sp_rw_vec){NAN, 0, 0}, (sp_rw_vec){1, 1, 1});
    assert_opens_without(&c, "collision model: a vertex is not a number");
}

TEST(a_collision_model_of_countless_spheres_is_left_out)
{
    const uint32_t spheres = 5000;
    sp_text col = {0};
    sp_put_bytes(&col, "COLL", 4);
    sp_put_bytes(&col, NULL, 4 + 22 + 2 + 40);
    sp_put_u32(&col, spheres);
    sp_put_bytes(&col, NULL, spheres * sizeof(float[5]) + sizeof(uint32_t[4]));
    sp_put_u32_at(&col, 4, (uint32_t)col.length - 8);
    test_clump c = {0};
    test_clump_car(&c, true);
    test_clump_keep(&c, &c.clump.extras, SP_RW_COLLISION, &col);
    assert_contains(test_load_model(test_clump_save(&c, test_folder(), "car.dff"))->flaws, "limit of 4096");
}

/// It has two keys, whatever it claims, and the first is at 0 s.
static void add_uv_animation(test_clump *c, uint32_t claimed_keys, float second_time)
{
    sp_text bytes = {0};
    const sp_rw_writer writer = {&bytes, SP_RW_USUAL_VERSION};
    size_t chunk = sp_rw_begin(&writer, SP_RW_ANIMATION);
    sp_put_bytes(&bytes, (uint32_t[6]){0x100, 0x1C0, claimed_keys}, sizeof(uint32_t[6]));
    sp_put_bytes(&bytes, NULL, 32 + sizeof(uint32_t[8])); // Its name and channels.
    sp_put_bytes(&bytes, (float[2][8]){{0}, {second_time}}, sizeof(float[2][8]));
    sp_rw_end(&writer, chunk);
    test_clump_keep(c, &c->clump.before, SP_RW_UV_DICTIONARY, &bytes);
}

TEST(damaged_uv_animations_are_left_out_with_a_warning)
{
    test_clump c = {0};
    test_clump_car(&c, true);
    add_uv_animation(&c, UINT32_MAX, 1);
    assert_opens_without(&c, "UV animations: ");

    test_clump_car(&c, true);
    add_uv_animation(&c, 2, -1);
    assert_opens_without(&c, "UV animations: a UV animation has keys that are out of order");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_clump_shows_but_versions_of_an_earlier_one_and_all_come_back_from_gltf),
        cmocka_unit_test(import_settings_choose_the_clumps),
        cmocka_unit_test(a_persons_second_build_has_its_own_skeleton_and_takes_the_clips),
        cmocka_unit_test(a_camera_looks_through_one_of_a_dffs),
        cmocka_unit_test(a_gltfs_camera_looks_the_same_way_as_a_dff),
        cmocka_unit_test(a_lamp_and_a_camera_go_with_the_frame_that_a_clip_moves),
        cmocka_unit_test(a_dffs_collision_model_is_its_collider_unless_another_is_stated),
        cmocka_unit_test(a_damaged_collision_model_is_left_out_with_a_warning),
        cmocka_unit_test(a_collision_model_of_countless_spheres_is_left_out),
        cmocka_unit_test(damaged_uv_animations_are_left_out_with_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
