#define _GNU_SOURCE // For sched_setaffinity.

#include "support/test.h"

#include "core/host.h"

#include <sched.h>

TEST(only_the_processors_that_the_process_may_use_are_counted)
{
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    assert_int_equal(sched_setaffinity(0, sizeof one, &one), 0);
    assert_int_equal(sp_host_processor_count(), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_processors_that_the_process_may_use_are_counted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
