#include "model/primitives.h"
#include "support/test.h"

static const sp_primitive_settings defaults = {SP_DEFAULT_PRIMITIVE_VALUES};

static sp_vec3 vector(const float v[3])
{
    return (sp_vec3){v[0], v[1], v[2]};
}

static const sp_vertex *corner(const sp_geometry *geometry, size_t index)
{
    assert_true(geometry->indices.items[index] < geometry->vertices.count);
    return &geometry->vertices.items[geometry->indices.items[index]];
}

/// Positive if the triangles face outwards.
static double volume_of(const sp_geometry *geometry, int level)
{
    double volume = 0;
    const sp_detail_level *run = &geometry->sections.items[0].levels[level];
    for (size_t i = run->first_index; i < run->first_index + run->index_count; i += 3) {
        sp_vec3 across =
            sp_vec3_cross(vector(corner(geometry, i + 1)->position), vector(corner(geometry, i + 2)->position));
        volume += sp_vec3_dot(vector(corner(geometry, i)->position), across) / 6;
    }
    return volume;
}

TEST(shapes_have_their_stated_sizes)
{
    static const struct {
        sp_vec3 min, max;
        double volume;
        uint32_t triangles;
    } expected[SP_PRIMITIVE_COUNT] = {
        [SP_PRIMITIVE_CUBE] = {{-0.5, -0.5, -0.5}, {0.5, 0.5, 0.5}, 1, 12},
        [SP_PRIMITIVE_PLANE] = {{-0.5, 0, -0.5}, {0.5, 0, 0.5}, 0, 2},
        [SP_PRIMITIVE_PYRAMID] = {{-0.5, 0, -0.5}, {0.5, 0.8, 0.5}, 0.8 / 3, 6},
        [SP_PRIMITIVE_SPHERE] = {{-0.5, -0.5, -0.5}, {0.5, 0.5, 0.5}, SP_PI / 6, 760},
        [SP_PRIMITIVE_TORUS] = {{-1.3, -0.3, -1.3}, {1.3, 0.3, 1.3}, 2 * SP_PI * SP_PI * 0.09, 1600},
    };
    for (sp_primitive kind = 0; kind < SP_PRIMITIVE_COUNT; kind++) {
        sp_geometry geometry = sp_primitive_build(kind, &defaults);
        assert_near(sp_vec3_distance(geometry.bounds.min, expected[kind].min), 0, 1e-6);
        assert_near(sp_vec3_distance(geometry.bounds.max, expected[kind].max), 0, 1e-6);
        assert_near(volume_of(&geometry, 0), expected[kind].volume, 0.03 * expected[kind].volume);
        assert_int_equal(geometry.sections.items[0].levels[0].index_count / 3, expected[kind].triangles);
        sp_geometry_deinit(&geometry);
    }
}

static void check_triangle(const sp_vertex *a, const sp_vertex *b, const sp_vertex *c, double least_cosine)
{
    sp_vec3 ab = sp_vec3_sub(vector(b->position), vector(a->position));
    sp_vec3 ac = sp_vec3_sub(vector(c->position), vector(a->position));
    sp_vec3 normal = vector(a->normal);
    sp_vec3 tangent = vector(a->tangent);
    assert_near(sp_vec3_length(normal), 1, 1e-6);
    assert_near(sp_vec3_length(tangent), 1, 1e-6);
    assert_near(sp_vec3_dot(normal, tangent), 0, 1e-6);
    assert_between(sp_vec3_dot(sp_vec3_normalize(sp_vec3_cross(ab, ac)), normal), least_cosine, 1.000001);

    // The image is not mirrored, and the tangent points the way that u grows.
    double area = (b->uv[0] - a->uv[0]) * (c->uv[1] - a->uv[1]) - (c->uv[0] - a->uv[0]) * (b->uv[1] - a->uv[1]);
    assert_true(area < 0);
    sp_vec3 along_u = sp_vec3_add_scaled(sp_vec3_scale(ab, a->uv[1] - c->uv[1]), ac, b->uv[1] - a->uv[1]);
    assert_between(sp_vec3_dot(sp_vec3_normalize(along_u), tangent), least_cosine, 1.000001);
}

TEST(normals_and_tangents_agree_with_winding_and_images_at_every_level)
{
    for (sp_primitive kind = 0; kind < SP_PRIMITIVE_COUNT; kind++) {
        sp_geometry geometry = sp_primitive_build(kind, &defaults);
        for (size_t i = 0; i < geometry.indices.count; i += 3) {
            check_triangle(corner(&geometry, i), corner(&geometry, i + 1), corner(&geometry, i + 2),
                           geometry.wraps ? 0.6 : 0.99999);
        }
        sp_geometry_deinit(&geometry);
    }
}

TEST(settings_size_the_round_shapes)
{
    sp_primitive_settings settings = {4, 6, 8, 4, 2, 0.5};
    sp_geometry sphere = sp_primitive_build(SP_PRIMITIVE_SPHERE, &settings);
    sp_geometry torus = sp_primitive_build(SP_PRIMITIVE_TORUS, &settings);
    assert_int_equal(sphere.sections.items[0].levels[0].index_count / 3, 2 * 3 * 6);
    assert_int_equal(torus.sections.items[0].levels[0].index_count / 3, 2 * 8 * 4);
    assert_vec3_near(torus.bounds.max, 2.5, 0.5, 2.5, 1e-6);
    sp_geometry_deinit(&sphere);
    sp_geometry_deinit(&torus);

    sphere = sp_primitive_build(SP_PRIMITIVE_SPHERE, &(sp_primitive_settings){.sphere_stacks = -1});
    assert_true(volume_of(&sphere, 0) > 0);
    sp_geometry_deinit(&sphere);
}

TEST(a_looser_tolerance_picks_fewer_triangles)
{
    sp_geometry sphere = sp_primitive_build(SP_PRIMITIVE_SPHERE, &defaults);
    assert_int_equal(sphere.sections.items[0].level_count, 4);
    assert_int_equal(sp_section_pick_level(sphere.sections.items, 0), 0);
    for (int level = 1; level < sphere.sections.items[0].level_count; level++) {
        assert_int_equal(sp_section_pick_level(sphere.sections.items, sphere.sections.items[0].levels[level].error),
                         level);
        assert_true(sphere.sections.items[0].levels[level].index_count <
                    sphere.sections.items[0].levels[level - 1].index_count);
    }
    sp_geometry_deinit(&sphere);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shapes_have_their_stated_sizes),
        cmocka_unit_test(normals_and_tangents_agree_with_winding_and_images_at_every_level),
        cmocka_unit_test(settings_size_the_round_shapes),
        cmocka_unit_test(a_looser_tolerance_picks_fewer_triangles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
