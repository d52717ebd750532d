#include "support/test.h"

#include "core/random.h"
#include "ecs/changes.h"
#include "ecs/query.h"

static const sp_registry no_registry;
static const sp_component number = {.type = {.name = "Number", .size = sizeof(int)}, .tracked = true};

TEST(a_stale_or_null_handle_reaches_nothing)
{
    sp_world *world = sp_world_create(&no_registry);
    sp_entity old = sp_world_new_entity(world);
    sp_add(world, old, &number, &(int){1});
    sp_world_delete_entity(world, old);
    assert_null(sp_get(world, SP_NO_ENTITY, &number));

    sp_entity fresh = sp_world_new_entity(world);
    sp_add(world, fresh, &number, &(int){2});
    assert_int_equal(fresh.index, old.index);
    assert_null(sp_get(world, old, &number));
    assert_null(sp_add(world, old, &number, NULL));
    sp_remove(world, old, &number);
    sp_world_delete_entity(world, old);
    assert_int_equal(*(const int *)sp_get(world, fresh, &number), 2);
    sp_world_destroy(world);
}

enum {
    KINDS = 40, // More than an entity's mask has bits.
    SLOTS = 200,
};

/// A world, and what it should hold; a value of 0 is no component.
typedef struct model {
    sp_world *world;
    sp_component kinds[KINDS];
    size_t kinds_in_use;
    sp_entity entities[SLOTS];
    int values[SLOTS][KINDS];
} model;

static void change_at_random(model *m, sp_random *random, int step)
{
    size_t slot = sp_random_below(random, SLOTS);
    size_t kind = sp_random_below(random, 2) ? sp_random_below(random, 5) : sp_random_below(random, m->kinds_in_use);
    uint64_t action = sp_random_below(random, 20);
    if (action == 0 || sp_entity_is_null(m->entities[slot])) {
        sp_world_delete_entity(m->world, m->entities[slot]);
        m->entities[slot] = sp_world_new_entity(m->world);
        memset(m->values[slot], 0, sizeof m->values[slot]);
    } else if (action < 6) {
        sp_remove(m->world, m->entities[slot], &m->kinds[kind]);
        m->values[slot][kind] = 0;
    } else {
        const int *added = sp_add(m->world, m->entities[slot], &m->kinds[kind], (int[3]){step});
        assert_int_equal(*added, step);
        m->values[slot][kind] = step;
    }
}

static void check_pair(const model *m, size_t a, size_t b, const sp_group *group)
{
    long expected_sum = 0;
    size_t expected_count = 0;
    for (size_t slot = 0; slot < SLOTS; slot++) {
        expected_count += m->values[slot][a] && m->values[slot][b];
        expected_sum += (long)m->values[slot][a] * m->values[slot][b];
    }
    long query_sum = 0;
    for (sp_query q = SP_QUERY(m->world, &m->kinds[a], &m->kinds[b]); sp_query_next(&q);) {
        query_sum += (long)*(int *)q.items[0] * *(int *)q.items[1];
    }
    assert_int_equal(query_sum, expected_sum);
    assert_int_equal(sp_group_size(group), expected_count);
    int(*first)[3] = sp_group_column(group, &m->kinds[a]);
    int(*second)[3] = sp_group_column(group, &m->kinds[b]);
    for (size_t row = 0; row < expected_count; row++) {
        assert_ptr_equal(sp_get(m->world, sp_group_entity(group, row), &m->kinds[a]), first[row]);
        assert_ptr_equal(sp_get(m->world, sp_group_entity(group, row), &m->kinds[b]), second[row]);
    }
}

static void check_values(const model *m)
{
    for (size_t kind = 0; kind < KINDS; kind++) {
        size_t count = 0;
        for (size_t slot = 0; slot < SLOTS; slot++) {
            const int *value = sp_get(m->world, m->entities[slot], &m->kinds[kind]);
            assert_int_equal(value ? *value : 0, m->values[slot][kind]);
            count += value != NULL;
        }
        assert_int_equal(sp_count(m->world, &m->kinds[kind]), count);
    }
}

static void compare_with_model(size_t kinds_in_use)
{
    model *m = sp_new(model);
    m->kinds_in_use = kinds_in_use;
    m->world = sp_world_create(&no_registry);
    for (size_t kind = 0; kind < KINDS; kind++) {
        m->kinds[kind] = (sp_component){.type = {.size = 3 * sizeof(int)}, .tracked = kind == 3};
    }
    sp_random random = sp_random_stream(1, "ecs");
    for (int step = 1; step <= 40000; step++) {
        change_at_random(m, &random, step);
        if (step % 2000 == 0) { // The groups are first made from a world that is already full.
            check_values(m);
            check_pair(m, 0, 1, SP_GROUP(m->world, &m->kinds[0], &m->kinds[1]));
            check_pair(m, 2, 3, SP_GROUP(m->world, &m->kinds[2], &m->kinds[3]));
        }
    }
    sp_world_destroy(m->world);
    free(m);
}

TEST(pools_queries_and_groups_agree_with_a_plain_model)
{
    compare_with_model(5);
    compare_with_model(KINDS);
}

static void follow(const sp_world *world, sp_change_cursor *cursor, int *mirror)
{
    for (sp_entity entity; sp_changes_next(world, &number, cursor, &entity);) {
        const int *value = sp_get(world, entity, &number);
        mirror[entity.index] = value ? *value : 0;
    }
}

TEST(a_follower_stays_right_however_far_behind_it_falls)
{
    sp_world *world = sp_world_create(&no_registry);
    sp_entity entities[3];
    for (int i = 0; i < 3; i++) {
        entities[i] = sp_world_new_entity(world);
        sp_add(world, entities[i], &number, &(int){i + 1});
    }
    sp_change_cursor cursor = {0};
    int mirror[3] = {0};
    follow(world, &cursor, mirror);
    assert_memory_equal(mirror, ((int[]){1, 2, 3}), sizeof mirror);
    assert_false(sp_changes_next(world, &number, &cursor, &(sp_entity){0}));

    sp_world_delete_entity(world, entities[0]);
    for (int i = 1; i <= 50000; i++) {
        *(int *)sp_modify(world, entities[2], &number) = i;
    }
    follow(world, &cursor, mirror);
    assert_memory_equal(mirror, ((int[]){0, 2, 50000}), sizeof mirror);
    sp_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stale_or_null_handle_reaches_nothing),
        cmocka_unit_test(pools_queries_and_groups_agree_with_a_plain_model),
        cmocka_unit_test(a_follower_stays_right_however_far_behind_it_falls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
