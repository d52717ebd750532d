#include "support/test.h"

#include "ecs/defer.h"
#include "ecs/query.h"
#include "ecs/schedule.h"

typedef struct shout {
    char *words;
} shout;

static const sp_registry no_registry;
static const sp_field shout_fields[] = {SP_FIELD(shout, words, "Words", .doc = "")};
static const sp_type shout_event = SP_TYPE(shout, "Shout", shout_fields, .doc = "");
static const sp_component sign = {.type = SP_TYPE(shout, "Sign", shout_fields, .doc = "")};
static const sp_component mark = {.type = {.name = "Mark"}};

static sp_text heard;

static void listen_as(const char *name, const sp_world *world, const sp_tick *tick)
{
    sp_event_reader reader = sp_events_read(world, &shout_event, tick->events);
    for (const shout *event; (event = sp_event_next(&reader)) != NULL;) {
        sp_text_printf(&heard, "%s%d:%s ", name, sp_simulation_of(world)->tick, event->words);
    }
}

static void listen_early(sp_world *world, const sp_tick *tick)
{
    listen_as("early", world, tick);
}

static void shout_in_first_tick(sp_world *world, const sp_tick *tick)
{
    (void)tick;
    if (sp_simulation_of(world)->tick == 0) {
        sp_event_emit(world, &shout_event, &(shout){(char[]){"hey"}});
    }
}

static void listen_late(sp_world *world, const sp_tick *tick)
{
    listen_as("late", world, tick);
}

TEST(every_system_sees_every_event_once_and_then_it_is_freed)
{
    static const sp_system systems[] = {{"early", listen_early}, {"shout", shout_in_first_tick}, {"late", listen_late}};
    sp_world *world = sp_world_create(&no_registry);
    for (int i = 0; i < 4; i++) {
        sp_schedule_run(world, systems, SP_COUNT(systems), (sp_tick){.dt = 0.5});
    }
    assert_string_equal(heard.chars, "late0:hey early1:hey ");
    sp_event_reader reader = sp_events_read(world, &shout_event, SP_ALL_EVENTS);
    assert_null(sp_event_next(&reader));
    assert_near(sp_simulation_of(world)->seconds, 2, 0);
    sp_world_destroy(world);
}

static void replace_marks(sp_world *world, const sp_tick *tick)
{
    (void)tick;
    int visited = 0;
    for (sp_query q = SP_QUERY(world, &mark); sp_query_next(&q); visited++) {
        sp_defer_remove(world, q.entity, &mark);
        if (visited % 2 == 0) {
            sp_defer_delete(world, q.entity);
        }
        sp_defer_add(world, q.entity, &sign, &(shout){(char[]){"done"}});
        assert_int_equal(sp_count(world, &mark), 10);
    }
    assert_int_equal(visited, 10);
}

static void expect_signs(sp_world *world, const sp_tick *tick)
{
    (void)tick;
    assert_int_equal(sp_count(world, &mark), 0);
    assert_int_equal(sp_count(world, &sign), 5);
    for (sp_query q = SP_QUERY(world, &sign); sp_query_next(&q);) {
        assert_string_equal(((shout *)q.items[0])->words, "done");
    }
}

TEST(deferred_changes_apply_in_order_between_systems)
{
    static const sp_system systems[] = {{"replace", replace_marks}, {"expect", expect_signs}};
    sp_world *world = sp_world_create(&no_registry);
    for (int i = 0; i < 10; i++) {
        sp_add(world, sp_world_new_entity(world), &mark, NULL);
    }
    sp_schedule_run(world, systems, SP_COUNT(systems), (sp_tick){0});
    assert_int_equal(sp_world_entity_count(world), 5);
    sp_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_system_sees_every_event_once_and_then_it_is_freed),
        cmocka_unit_test(deferred_changes_apply_in_order_between_systems),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
