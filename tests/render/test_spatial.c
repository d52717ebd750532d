#include "core/random.h"
#include "render/spatial.h"
#include "support/test.h"

enum {
    ITEMS = 300,
};

static bool is_near(const void *point, const sp_bounds *bounds)
{
    return sp_bounds_distance(bounds, *(const sp_vec3 *)point) < 150;
}

static sp_vec3 random_point(sp_random *random, double reach)
{
    double x = sp_random_range(random, -reach, reach);
    double y = sp_random_range(random, -reach, reach);
    return (sp_vec3){x, y, sp_random_range(random, -reach, reach)};
}

static int check_search(const sp_spatial *index, const sp_bounds *boxes, sp_vec3 point)
{
    sp_ids found = {0};
    int times_found[ITEMS] = {0};
    sp_spatial_find(index, is_near, &point, &found);
    SP_EACH (uint32_t, id, &found) {
        times_found[*id]++;
    }
    for (int id = 0; id < ITEMS; id++) {
        assert_int_equal(times_found[id], is_near(&point, &boxes[id]));
    }
    int count = (int)found.count;
    sp_array_deinit(&found);
    return count;
}

TEST(a_search_finds_what_looking_at_everything_finds)
{
    sp_random random = sp_random_stream(1, "spatial");
    sp_spatial index = {0};
    sp_bounds boxes[ITEMS];
    for (int id = 0; id < ITEMS; id++) {
        boxes[id] = SP_BOUNDS_EMPTY;
    }
    int hits = 0;
    for (int step = 0; step < 4000; step++) {
        uint32_t id = (uint32_t)sp_random_below(&random, ITEMS);
        if (step % 4 == 0) {
            boxes[id] = SP_BOUNDS_EMPTY;
            sp_spatial_remove(&index, id);
        } else {
            double size = pow(10, sp_random_range(&random, -2, 2.5));
            boxes[id] = sp_bounds_around(random_point(&random, step % 50 == 1 ? 1e11 : 400), (sp_vec3){size, 1, size});
            sp_spatial_put(&index, id, &boxes[id]);
        }
        if (step % 7 == 0) {
            sp_spatial_refit(&index);
            hits += check_search(&index, boxes, random_point(&random, 400));
        }
    }
    assert_true(hits > 1000);

    for (uint32_t id = 0; id < ITEMS; id++) {
        sp_spatial_remove(&index, id);
    }
    sp_spatial_refit(&index);
    assert_null(index.root);
    sp_spatial_deinit(&index);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_search_finds_what_looking_at_everything_finds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
