#include "support/test.h"

#include "core/random.h"

TEST(the_generator_is_splitmix64)
{
    sp_random random = {1234567};
    assert_int_equal(sp_random_bits(&random), UINT64_C(6457827717110365317));
    assert_int_equal(sp_random_bits(&random), UINT64_C(3203168211198807973));
}

TEST(a_stream_depends_on_its_seed_and_its_name_alone)
{
    sp_random first = sp_random_stream(7, "traffic");
    sp_random again = sp_random_stream(7, "traffic");
    sp_random other_name = sp_random_stream(7, "weather");
    sp_random other_seed = sp_random_stream(8, "traffic");
    uint64_t bits = sp_random_bits(&first);
    assert_int_not_equal(bits, sp_random_bits(&other_name));
    assert_int_not_equal(bits, sp_random_bits(&other_seed));
    assert_int_equal(bits, sp_random_bits(&again));
}

TEST(draws_are_even)
{
    sp_random random = sp_random_stream(1, "even");
    int faces[6] = {0};
    double sum = 0;
    for (int i = 0; i < 60000; i++) {
        faces[sp_random_below(&random, 6)]++;
        sum += sp_random_range(&random, 2, 4);
    }
    for (int face = 0; face < 6; face++) {
        assert_near(faces[face], 10000, 400);
    }
    assert_near(sum / 60000, 3, 0.01);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_generator_is_splitmix64),
        cmocka_unit_test(a_stream_depends_on_its_seed_and_its_name_alone),
        cmocka_unit_test(draws_are_even),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
