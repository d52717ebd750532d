// RenderWare's files as assets. Their bytes are tested in formats/.
#include "asset/convert_renderware.h"
#include "asset/export.h"
#include "asset/import_settings.h"
#include "formats/renderware/archive.h"
#include "model/color.h"
#include "support/clumps.h"
#include "support/game.h"
#include "support/models.h"
#include "support/program.h"

static const char *const dffs[] = {
    "generated-rw/hierarchy_31000.dff", "generated-rw/hierarchy_33002.dff",
    "generated-rw/hierarchy_34003.dff", "generated-rw/hierarchy_36003.dff",
    "generated-rw/morph2_36003.dff",    "generated-rw/skin_33002.dff",
    "generated-rw/skin_36003.dff",      "generated-rw/strip_matfx_light_camera_36003.dff",
    "mtasa-resources/repair.dff",       "mtasa-resources/riot_shield.dff",
};

static const char *copy_to(const char *folder, const char *name, const char *sample)
{
    sp_text file = {0};
    sp_error err;
    assert_ok(sp_packed_read(sample, 1 << 20, &file, &err) &&
                  sp_file_write_under(folder, name, file.chars, file.length, &err),
              err);
    sp_text_deinit(&file);
    return test_format("%s/%s", folder, name);
}

static const char *convert(const char *from, const char *to)
{
    sp_error err;
    assert_ok((sp_is_packed_conversion(from, to) ? sp_convert_packed : sp_convert_model)(from, to, NULL, &err), err);
    return to;
}

/// Changes its sign if the faces are turned inside out.
static double volume_of(const sp_model *model)
{
    double volume = 0;
    SP_EACH (const sp_part, part, &model->parts) {
        const sp_geometry *geometry = &model->geometries.items[part->geometry];
        SP_EACH (const sp_section, section, &geometry->sections) {
            const uint32_t *indices = &geometry->indices.items[section->levels[0].first_index];
            for (size_t i = 0; i < section->levels[0].index_count; i += 3) {
                sp_vec3 corners[3];
                for (size_t j = 0; j < 3; j++) {
                    corners[j] =
                        sp_model_place_vertex(model, part, indices[i + j], model->rest.items, model->weights.items);
                }
                volume += sp_vec3_dot(corners[0], sp_vec3_cross(corners[1], corners[2])) / 6;
            }
        }
    }
    return volume;
}

static void assert_is_true_to(const sp_model *model, const char *name)
{
    const sp_value *truth = sp_value_find(test_at(test_load_json(test_data("truth.json")), "files"), name);
    assert_vec3_near(model->bounds.min, test_number_at(truth, "world_min.0"), test_number_at(truth, "world_min.2"),
                     -test_number_at(truth, "world_max.1"), 1e-4);
    assert_vec3_near(model->bounds.max, test_number_at(truth, "world_max.0"), test_number_at(truth, "world_max.2"),
                     -test_number_at(truth, "world_min.1"), 1e-4);
    assert_near(volume_of(model), test_number_at(truth, "world_signed_volume"), 1e-4);
    assert_int_equal(model->frames.count, test_number_at(truth, "frames") + 1);
    assert_int_equal(model->parts.count, test_number_at(truth, "atomics"));
    assert_int_equal(model->geometries.items[0].morph_names.count + 1, test_number_at(truth, "morph_targets"));
    assert_int_equal(model->skins.count > 0 ? model->skins.items[0].bones.count : 0,
                     test_number_at(truth, "skin_bones"));
    const sp_material *first = &model->materials.items[0];
    assert_string_equal(first->pipeline, "renderware");
    assert_string_equal(first->name, test_at(truth, "geometries.0.materials.0.texture")->text);
    assert_near(255 * sp_linear_to_srgb(first->color[1]), test_number_at(truth, "geometries.0.materials.0.rgba.1"),
                0.01);
}

static int depth_sum(const sp_model *model)
{
    int sum = 0;
    for (size_t i = 0; i < model->frames.count; i++) {
        for (int frame = (int)i; frame > 0; frame = model->frames.items[frame].parent) {
            sum++;
        }
    }
    return sum;
}

TEST(each_dff_is_true_to_its_file_with_y_up_and_stays_so_through_gltf)
{
    for (size_t i = 0; i < SP_COUNT(dffs); i++) {
        const sp_model *model = test_load_model(test_data(dffs[i]));
        assert_is_true_to(model, dffs[i]);
        const sp_model *again =
            test_load_model(convert(convert(test_data(dffs[i]), test_path("a.glb")), test_path("b.dff")));
        assert_is_true_to(again, dffs[i]);
        assert_int_equal(depth_sum(again), depth_sum(model));
        assert_int_equal(again->geometries.count, 1); // Two atomics still share theirs.
        assert_int_equal(test_count_indices(again, SP_TRIANGLES), test_count_indices(model, SP_TRIANGLES));
        assert_int_equal(again->materials.count * model->geometries.count, model->materials.count);
        for (size_t j = 0; j < again->materials.count; j++) {
            const sp_material *a = &model->materials.items[j];
            const sp_material *b = &again->materials.items[j];
            assert_memory_equal(a->color, b->color, sizeof a->color);
            assert_int_equal(a->alpha_mode, b->alpha_mode);
            assert_true(a->vertex_lighting.lit == b->vertex_lighting.lit &&
                        a->vertex_lighting.modulates == b->vertex_lighting.modulates &&
                        a->vertex_lighting.prelit == b->vertex_lighting.prelit);
            assert_near(b->vertex_lighting.specular, a->vertex_lighting.specular, 1e-6);
            assert_near(b->vertex_lighting.reflection, a->vertex_lighting.reflection, 1e-6);
        }
    }
}

TEST(a_y_up_model_with_a_skin_becomes_a_z_up_dff_that_shows_the_same)
{
    const char *path = convert(test_data("khronos/Fox/Fox.glb"), test_path("fox.dff"));
    test_points before = test_pose_model(test_load_model(test_data("khronos/Fox/Fox.glb")), NULL, 0);
    const sp_model *model = test_load_model(path);
    test_points after = test_pose_model(model, NULL, 0);
    assert_between(test_points_gap(&before, &after), 0, 1e-3);
    assert_contains(model->textures.items[0].path, "fox.txd/");
    sp_array_deinit(&before);
    sp_array_deinit(&after);
}

TEST(an_archive_is_a_folder_whose_names_match_in_any_case)
{
    const char *packs[] = {"generated-rw/pack_v1.img", "generated-rw/pack_v2.img"};
    for (size_t i = 0; i < SP_COUNT(packs); i++) {
        const sp_model *model = test_load_model(test_format("%s/COLUMN.DFF", test_data(packs[i])));
        assert_string_equal(model->textures.items[0].path,
                            i == 0 ? "d3d8_formats.txd/pal8.png" : "d3d9_formats.txd/pal8.png");
        assert_int_equal(model->clips.count, i == 0 ? 0 : 2);
        const sp_model *solid = test_load_model(test_format("%s/Column.col/column.COL", test_data(packs[i])));
        assert_true(solid->bounds.max.y >= 2 && volume_of(solid) > 0);
        assert_contains(test_model_refusal(test_format("%s/pillar.dff", test_data(packs[i]))),
                        "no such file in the archive");
    }
    const char *alone = copy_to(test_folder(), "pack.img", test_data(packs[0]));
    sp_error err;
    assert_false(sp_packed_read(test_format("%s/column.dff", alone), 0, &(sp_text){0}, &err));
    assert_contains(err.message, "no .dir file");
}

TEST(textures_come_from_the_named_dictionary_then_the_models_own_then_a_loose_image)
{
    const char *folder = test_folder();
    const char *model = copy_to(folder, "Shield.dff", test_data("mtasa-resources/riot_shield.dff"));
    convert(test_data("mtasa-resources/riot_shield.txd"), test_format("%s/RIOT_SHIELD.png", folder));
    assert_string_equal(test_load_model(model)->textures.items[0].path, "RIOT_SHIELD.png");
    const sp_load_record *before = &test_load_loose(model)->record;
    assert_false(sp_load_record_is_stale(before, SP_LOOSE_ROOT));
    copy_to(folder, "Shield.txd", test_data("mtasa-resources/riot_shield.txd"));
    assert_true(sp_load_record_is_stale(before, SP_LOOSE_ROOT));
    assert_string_equal(test_load_model(model)->textures.items[0].path, "Shield.txd/riot_shield.png");
    copy_to(folder, "old/2008.txd", test_data("mtasa-resources/riot_shield_2008.txd"));
    test_write(folder, "Shield.dff.import.json", "{\"Textures\": [\"OLD/2008.txd\"], \"TwoSided\": true}");
    assert_string_equal(test_load_model(model)->textures.items[0].path, "old/2008.txd/riot_shield.png");
    assert_true(test_load_model(model)->geometries.items[0].two_sided);
    test_write(folder, "old/2008.txd", "nonsense");
    assert_contains(test_model_refusal(model), "2008.txd");
}

TEST(a_model_in_an_archive_has_its_settings_beside_that_and_is_not_forever_stale)
{
    const char *folder = test_folder();
    const char *model =
        test_format("%s/Column.dff", copy_to(folder, "pack.img", test_data("generated-rw/pack_v2.img")));
    test_write(folder, "pack.img.import/column.dff.import.json", "{\"Scale\": 3, \"Textures\": [\"none.txd\"]}");
    const sp_loose_model *loose = test_load_loose(model);
    assert_near(loose->model.bounds.max.y, 1.5, 1e-5);
    assert_false(sp_load_record_is_stale(&loose->record, SP_LOOSE_ROOT));
}

TEST(a_dictionary_goes_to_pictures_and_back_and_adding_to_one_loses_nothing)
{
    const char *original = test_data("generated-rw/d3d9_formats.txd");
    const char *pictures = convert(original, test_path("pictures"));
    sp_archive before;
    sp_archive after;
    sp_error err;
    assert_ok(sp_archive_open(&before, original, &err), err);
    const char *packed = convert(pictures, test_path("again.txd"));
    convert(convert(test_data("mtasa-resources/repair.txd"), test_path("spanner.png")), packed);
    assert_ok(sp_archive_open(&after, packed, &err), err);
    assert_int_equal(after.txd.count, before.txd.count + 1);
    for (size_t i = 0; i < before.txd.count; i++) {
        sp_image a = sp_txd_decode(&before.txd.textures[i], 0);
        sp_image b = sp_txd_decode(sp_txd_find(&after.txd, before.txd.textures[i].name), 0);
        assert_memory_equal(a.pixels, b.pixels, 4 * (size_t)a.width * a.height);
        sp_image_deinit(&a);
        sp_image_deinit(&b);
    }
    sp_archive_close(&before);
    sp_archive_close(&after);
}

TEST(a_textures_name_never_leads_out_of_the_folder)
{
    sp_arena arena = {0};
    sp_image image = sp_image_blank(1, 1);
    sp_txd_texture texture = sp_txd_encode("../..\\up", &image, (sp_txd_encoding){9}, &arena);
    sp_text file = {0};
    sp_txd_write(&(sp_txd){SP_RW_USUAL_VERSION, 2, &texture, 1}, &file);
    const char *path = test_path("evil.txd");
    assert_true(sp_file_write(path, file.chars, file.length, NULL));
    assert_true(sp_packed_exists(test_format("%s/_._.._up.png", convert(path, test_path("out")))));
    sp_text_deinit(&file);
    sp_image_deinit(&image);
    sp_arena_deinit(&arena);
}

TEST(importing_brings_the_dictionary_and_the_clips_out_of_an_archive)
{
    const char *project = test_format("%s/game", test_folder());
    assert_status(SPRAWL("new", project, "--template", "empty"), 0);
    test_result result =
        SPRAWL("import", test_format("%s/column.dff", test_data("generated-rw/pack_v2.img")), "--into", project);
    assert_string_equal(result.out, "assets/models/column.dff\n");
    result = SPRAWL("info", test_format("%s/assets/models/column.dff", project));
    assert_contains(result.out, "\"path\": \"d3d9_formats.txd/pal8.png\"");
    assert_contains(result.out, "\"bend\"");
    assert_contains(result.out, "\"version\": \"3.6.0.3\"");
    assert_status(SPRAWL("import", test_data("generated-rw/pack_v1.img"), "--into", project), 0);
    assert_contains(SPRAWL("info", test_format("%s/assets/models/pack_v1.img", project)).out, "\"column.col\"");
}

static void assert_plays(const char *root, const char *lua)
{
    sp_game *game = test_game_start(root);
    assert_string_equal(test_game_run(game, lua), "");
    sp_game_destroy(game);
}

#define GROUND "{'tag': 'Ground', 'Transform': {'Position': [0, -0.5, 0]}, 'BoxCollider': {'Size': [500, 0.5, 500]}}"

TEST(a_collision_model_is_a_collider)
{
    const char *root = test_project("{'entities': [{'MeshCollider': {'FilePath': 'pack.img/column.col'}}]}");
    copy_to(root, "pack.img", test_data("generated-rw/pack_v2.img"));
    double top = test_load_model(test_format("%s/pack.img/column.col", root))->bounds.max.y;
    assert_plays(root,
                 test_format("WaitTicks(1) local _, hit = Physics.Raycast(Math.Vec3(0, 9, 0), Math.Vec3(0, -1, 0))\n"
                             "assert(math.abs(hit.y - %g) < 0.05, hit.y)",
                             top));
}

TEST(a_car_gets_its_wheels_hides_its_damage_and_drives_nose_first)
{
    for (int has_wheel = 0; has_wheel < 2; has_wheel++) {
        const char *root = test_project("{'entities': [" GROUND ", {'tag': 'Car', 'Transform': {'Position': [0, 1, 0]},"
                                        "'Vehicle': {}, 'Mesh': {'FilePath': 'car.dff'}}]}");
        const sp_model *model = test_load_model(test_write_rw_car(root, has_wheel));
        assert_near(model->bounds.min.x, has_wheel ? -1 : -0.85 - 0.35 / 3, 1e-4);
        assert_near(model->bounds.max.x, -model->bounds.min.x, 1e-4);
        assert_string_equal(model->materials.items[0].name, "Paint");
        assert_int_equal(model->geometries.items[2].sections.items[0].material,
                         model->geometries.items[3].sections.items[0].material);
        assert_plays(root, "local car = Entity.FindByTag('Car') Wait(1)\n"
                           "assert(#Entity.Get(car, 'Vehicle').WheelStates == 4)\n"
                           "Vehicle.SetThrottle(car, 1) Wait(3)\n"
                           "local at = Entity.Get(car, 'Transform').Position\n"
                           "assert(at.z > 10 and math.abs(at.x) < 0.5, at.z)\n"
                           "assert(Animation.GetBone(car, 'wheel_lf_dummy').z > at.z + 1)\n"
                           "assert(Animation.GetBone(car, 'Seat.0').x > 0.3)");
    }
}

TEST(a_person_stands_up_and_walks_with_an_ifp_or_with_the_kits_moves)
{
    const char *clips[] = {"'WalkAnim': 'moves.ifp#WALK_civi', 'IdleAnim': 'moves.ifp#idle_stance'", ""};
    for (size_t i = 0; i < SP_COUNT(clips); i++) {
        const char *root = test_project(test_format(
            "{'entities': [" GROUND ", {'tag': 'Ped', 'Mesh': {'FilePath': 'person.dff'}, 'NPC': {%s}}]}", clips[i]));
        const sp_model *model = test_load_model(test_write_rw_person(root));
        assert_near(model->bounds.min.y, 0, 1e-5);
        assert_near(model->bounds.max.y, 1.78, 1e-4);
        assert_plays(
            root,
            test_format("local ped = Entity.FindByTag('Ped') NPC.WalkTo(ped, Math.Vec3(0, 0, 30)) Wait(2)\n"
                        "assert(Animation.GetClip(ped, 'GAIT') == '%s', Animation.GetClip(ped, 'GAIT'))\n"
                        "local widest = 0\n"
                        "for _ = 1, 90 do\n"
                        "  WaitTicks(1)\n"
                        "  local at, head = Entity.Get(ped, 'Transform').Position, Animation.GetBone(ped, 'Head')\n"
                        "  local left, right = Animation.GetBone(ped, 'L Foot'), Animation.GetBone(ped, 'R Foot')\n"
                        "  assert(head.y > 1.4 and math.abs(head.z - at.z) < 0.3 and left.x > right.x)\n"
                        "  assert(math.min(left.y, right.y) > -0.05 and math.min(left.y, right.y) < 0.25)\n"
                        "  widest = math.max(widest, math.abs(left.z - right.z))\n"
                        "end\n"
                        "assert(widest > 0.4, widest)",
                        i == 0 ? "moves.ifp#WALK_civi" : "walk"));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_dff_is_true_to_its_file_with_y_up_and_stays_so_through_gltf),
        cmocka_unit_test(a_y_up_model_with_a_skin_becomes_a_z_up_dff_that_shows_the_same),
        cmocka_unit_test(an_archive_is_a_folder_whose_names_match_in_any_case),
        cmocka_unit_test(textures_come_from_the_named_dictionary_then_the_models_own_then_a_loose_image),
        cmocka_unit_test(a_model_in_an_archive_has_its_settings_beside_that_and_is_not_forever_stale),
        cmocka_unit_test(a_dictionary_goes_to_pictures_and_back_and_adding_to_one_loses_nothing),
        cmocka_unit_test(a_textures_name_never_leads_out_of_the_folder),
        cmocka_unit_test(importing_brings_the_dictionary_and_the_clips_out_of_an_archive),
        cmocka_unit_test(a_collision_model_is_a_collider),
        cmocka_unit_test(a_car_gets_its_wheels_hides_its_damage_and_drives_nose_first),
        cmocka_unit_test(a_person_stands_up_and_walks_with_an_ifp_or_with_the_kits_moves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
