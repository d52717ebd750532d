#include "support/test.h"

#include "core/jobs.h"
#include "core/profiler.h"

typedef struct tally {
    sp_jobs *jobs;
    int visits[1000];
} tally;

static void visit(void *context, size_t first, size_t end)
{
    int *visits = context;
    for (size_t i = first; i < end; i++) {
        visits[i]++;
    }
}

static void visit_by_nested_jobs(void *context, size_t first, size_t end)
{
    tally *t = context;
    sp_jobs_for(t->jobs, end - first, 3, visit, t->visits + first);
}

TEST(every_item_is_done_once_at_any_thread_count_even_from_nested_jobs)
{
    for (int threads = 1; threads <= 8; threads *= 2) {
        tally t = {.jobs = sp_jobs_create(threads)};
        assert_int_equal(sp_jobs_thread_count(t.jobs), threads);
        for (int round = 0; round < 200; round++) {
            sp_jobs_for(t.jobs, SP_COUNT(t.visits), 7, visit, t.visits);
            sp_jobs_for(t.jobs, SP_COUNT(t.visits), 64, visit_by_nested_jobs, &t);
        }
        for (size_t i = 0; i < SP_COUNT(t.visits); i++) {
            assert_int_equal(t.visits[i], 400);
        }
        sp_jobs_destroy(t.jobs);
    }
}

static void timed_leaf(sp_profiler *profiler)
{
    SP_PROFILE_SCOPE(profiler, "leaf");
}

static void timed_branch(sp_profiler *profiler)
{
    SP_PROFILE_SCOPE(profiler, "branch");
    timed_leaf(profiler);
    timed_leaf(profiler);
}

TEST(profiler_counts_scopes_under_their_parents)
{
    sp_profiler profiler = {0};
    timed_branch(&profiler);
    timed_leaf(&profiler);
    timed_branch(&profiler);
    assert_int_equal(profiler.zones.count, 3);
    const sp_zone *zones = profiler.zones.items;
    assert_int_equal(zones[0].calls, 2);
    assert_int_equal(zones[1].calls, 4);
    assert_int_equal(zones[1].parent, 1);
    assert_int_equal(zones[2].parent, 0);
    assert_true(zones[0].total_seconds >= zones[1].total_seconds);
    sp_profiler_deinit(&profiler);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_item_is_done_once_at_any_thread_count_even_from_nested_jobs),
        cmocka_unit_test(profiler_counts_scopes_under_their_parents),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
