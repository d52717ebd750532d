#include "core/memory.h"
#include "formats/models/assemble.h"
#include "formats/models/prepare.h"
#include "formats/models/stray.h"
#include "model/primitives.h"
#include "support/models.h"

/// A ball of radius 0.5 with flat faces, whose one morph target doubles it and whose upper half has bone 1.
static sp_geometry faceted_ball(void)
{
    sp_geometry ball = sp_primitive_build(SP_PRIMITIVE_SPHERE, &(sp_primitive_settings){32, 32, 8, 8, 1, 0.3});
    const sp_detail_level *level = &ball.sections.items[0].levels[0];
    sp_mesh_patch patch = {.material = SP_NO_MATERIAL};
    assert_true(sp_mesh_patch_allocate(&patch, level->index_count, 1, NULL));
    for (uint32_t i = 0; i < level->index_count; i++) {
        const float *from = ball.vertices.items[ball.indices.items[level->first_index + i]].position;
        float *position = patch.geometry.vertices.items[i].position;
        for (int axis = 0; axis < 3; axis++) {
            position[axis] = roundf(from[axis] * 8192) / 8192 + 0.0F;
        }
        memcpy(patch.geometry.morph_offsets.items[i].position, position, 3 * sizeof(float));
        sp_array_push(&patch.geometry.influences, (sp_influences){{position[1] > 0}, {UINT16_MAX}});
        sp_array_push(&patch.geometry.indices, i);
    }
    sp_geometry_deinit(&ball);
    sp_geometry geometry = sp_mesh_patches_join(&patch, 1, 1);
    sp_geometry_prepare(&geometry, NULL);
    return geometry;
}

static void check_level(const sp_geometry *ball, const sp_detail_level *level)
{
    sp_vec3 area = {0, 0, 0};
    for (uint32_t i = 0; i < level->index_count; i += 3) {
        const uint32_t *corners = &ball->indices.items[level->first_index + i];
        sp_vec3 normal = sp_geometry_face_normal(ball, corners);
        sp_vec3 middle = {0, 0, 0};
        area = sp_vec3_add(area, normal);
        for (int corner = 0; corner < 3; corner++) {
            const sp_vertex *vertex = &ball->vertices.items[corners[corner]];
            assert_true(sp_vec3_dot(normal, sp_vec3_of_floats(vertex->normal)) >= 0.79 * sp_vec3_length(normal));
            middle = sp_vec3_add_scaled(middle, sp_vec3_of_floats(vertex->position), 1 / 3.0);
        }
        assert_between(0.5 - sp_vec3_length(middle), -1e-3, 1.25 * level->error + 0.005);
    }
    // The areas of a surface with no holes cancel out.
    assert_vec3_near(area, 0, 0, 0, 1e-6);
}

TEST(flat_shading_simplifies_with_no_holes_and_no_wrong_normals)
{
    sp_geometry ball = faceted_ball();
    const sp_section *section = &ball.sections.items[0];
    assert_true(section->level_count >= 3);
    assert_true(section->levels[section->level_count - 1].index_count < section->levels[0].index_count / 4);
    for (int i = 0; i < section->level_count; i++) {
        check_level(&ball, &section->levels[i]);
        assert_between(section->levels[i].error, i > 0 ? section->levels[i - 1].error : 0, 0.15);
    }
    sp_geometry_deinit(&ball);
}

TEST(skins_and_morph_targets_follow_their_vertices)
{
    sp_geometry ball = faceted_ball();
    assert_int_equal(ball.morph_offsets.count, ball.vertices.count);
    for (size_t i = 0; i < ball.vertices.count; i++) {
        const float *position = ball.vertices.items[i].position;
        assert_memory_equal(ball.morph_offsets.items[i].position, position, 3 * sizeof(float));
        assert_int_equal(ball.influences.items[i].bones[0], position[1] > 0);
    }
    sp_geometry_deinit(&ball);
}

TEST(the_strongest_eight_weights_are_kept)
{
    sp_weighing weighing = {0};
    sp_weighing_add(&weighing, 99, NAN);
    for (uint16_t bone = 1; bone <= 10; bone++) {
        sp_weighing_add(&weighing, bone, bone);
    }
    sp_influences influences = sp_weighing_finish(&weighing);
    assert_int_equal(influences.bones[0], 10);
    assert_int_equal(influences.bones[7], 3);
    assert_near(influences.weights[7], 3 / 52.0 * UINT16_MAX, 1);
}

TEST(a_far_car_has_a_few_hundred_triangles_and_keeps_its_paint)
{
    const sp_model *car = test_load_model("builtin:sedan");
    size_t triangles = 0;
    size_t painted = 0;
    SP_EACH (const sp_part, part, &car->parts) {
        SP_EACH (const sp_section, section, &car->geometries.items[part->geometry].sections) {
            size_t count = section->levels[sp_section_pick_level(section, 0.35)].index_count / 3;
            triangles += count;
            painted += strcmp(car->materials.items[section->material].name, "Paint") == 0 ? count : 0;
        }
    }
    assert_between((double)triangles, 100, 400);
    assert_between((double)painted, 20, 200);
}

TEST(every_level_of_a_runner_is_about_as_near_as_it_claims)
{
    const sp_model *person = test_load_model("builtin:moves");
    const sp_geometry *body = &person->geometries.items[0];
    const sp_clip *run = person->clips.items;
    while (strcmp(run->name, "run") != 0) {
        run++;
    }
    test_points posed = test_pose_model(person, run, 0.15);
    float *points = sp_alloc(posed.count, 3 * sizeof *points);
    for (size_t i = 0; i < posed.count; i++) {
        sp_store_vec3(&points[3 * i], posed.items[i]);
    }
    for (int centimetres = 2; centimetres <= 32; centimetres *= 2) {
        double tolerance = centimetres / 100.0;
        SP_ARRAY(uint32_t) drawn = {0};
        SP_EACH (const sp_section, section, &body->sections) {
            const sp_detail_level *level = &section->levels[sp_section_pick_level(section, tolerance)];
            for (uint32_t i = 0; i < level->index_count; i++) {
                sp_array_push(&drawn, body->indices.items[level->first_index + i]);
            }
        }
        assert_between(sp_measure_stray(points, body->vertices.count, drawn.items, drawn.count, 0), 0, 1.5 * tolerance);
        sp_array_deinit(&drawn);
    }
    free(points);
    sp_array_deinit(&posed);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flat_shading_simplifies_with_no_holes_and_no_wrong_normals),
        cmocka_unit_test(skins_and_morph_targets_follow_their_vertices),
        cmocka_unit_test(the_strongest_eight_weights_are_kept),
        cmocka_unit_test(a_far_car_has_a_few_hundred_triangles_and_keeps_its_paint),
        cmocka_unit_test(every_level_of_a_runner_is_about_as_near_as_it_claims),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
