#include "support/test.h"

#include "reflect/get.h"
#include "reflect/json.h"
#include "reflect/set.h"

typedef struct stop {
    double wait;
    char *name;
} stop;

typedef struct fare {
    char *key;
    int price;
} fare;

typedef struct bus {
    double speed, top_speed;
    enum {
        BUS_PARKED,
        BUS_DRIVING
    } mode;
    sp_id driver;
    char *horn;
    sp_color paint;
    SP_ARRAY(stop) stops;
    SP_ARRAY(fare) fares;
    bool moving;
} bus;

static bool validate_bus(const void *object, sp_error *err)
{
    const bus *b = object;
    return b->speed <= b->top_speed || sp_fail(err, SP_ERR_RANGE, "Speed is above TopSpeed");
}

static const sp_field stop_fields[] = {
    SP_FIELD(stop, wait, "Wait", .unit = "s", SP_RANGE(0, 60)),
    SP_FIELD(stop, name, "Name", .doc = ""),
};
static const sp_type stop_type = SP_TYPE(stop, "Stop", stop_fields, .defaults = &(const stop){.wait = 5});
static const sp_field price_field = SP_FIELD(fare, price, "Price", .doc = "");

static const sp_field bus_fields[] = {
    SP_FIELD(bus, speed, "Speed", .doc = ""),
    SP_FIELD(bus, top_speed, "TopSpeed", .doc = ""),
    SP_FIELD_AS(SP_KIND_ENUM, bus, mode, "Mode", .names = (const char *const[]){"PARKED", "DRIVING", NULL}),
    SP_FIELD(bus, driver, "Driver", .doc = ""),
    SP_FIELD_AS(SP_KIND_ASSET, bus, horn, "Horn", .doc = ""),
    SP_FIELD(bus, paint, "Paint", .doc = ""),
    SP_LIST_FIELD(bus, stops, "Stops", .max_count = 3, .item = &(const sp_field)SP_STRUCT_ITEM(stop, &stop_type)),
    SP_MAP_FIELD(bus, fares, "Fares", .item = &price_field),
    SP_FIELD(bus, moving, "Moving", .flags = SP_FIELD_STATE),
};
static const bus bus_defaults = {.top_speed = 20, .horn = (char *)"horn.wav"};
static const sp_type bus_type = SP_TYPE(bus, "Bus", bus_fields, .defaults = &bus_defaults, .validate = validate_bus);

static sp_arena arena;

static sp_value parse(const char *text)
{
    const char *json = test_json(text);
    sp_value value;
    sp_error err;
    assert_ok(sp_json_parse(json, strlen(json), &arena, &value, &err), err);
    return value;
}

static const char *line_of(sp_value value)
{
    sp_text text = {0};
    sp_json_append_line(&text, &value);
    const char *line = test_format("%s", text.chars);
    sp_text_deinit(&text);
    return line;
}

static bool set(bus *b, const char *json, sp_error *err)
{
    sp_value table = parse(json);
    return sp_object_set(&bus_type, b, &table, &(sp_place){.key = "Bus"}, NULL, err);
}

TEST(every_kind_is_read_forgivingly_and_written_in_one_form)
{
    bus b;
    sp_object_init(&bus_type, &b, NULL);
    sp_error err;
    assert_ok(set(&b,
                  "{'speed': 25, 'TOPSPEED': 30, 'mode': 'driving', 'Driver': 'A1', 'Horn': 'sfx\\\\toot.wav',"
                  " 'Paint': [1, 0.5, 0], 'Stops': [{'name': 'Dock'}], 'Fares': {'Zoo': 2.0, 'Airport': 9},"
                  " 'Moving': true}",
                  &err),
              err);
    assert_string_equal(line_of(sp_object_get_authored(&bus_type, &b, NULL, 0, &arena)),
                        test_json("{'Speed': 25, 'TopSpeed': 30, 'Mode': 'DRIVING', 'Driver': '00000000000000a1', "
                                  "'Horn': 'sfx/toot.wav', 'Paint': [1, 0.5, 0, 1], "
                                  "'Stops': [{'Wait': 5, 'Name': 'Dock'}], 'Fares': {'Zoo': 2, 'Airport': 9}}"));
    assert_contains(line_of(sp_object_get(&bus_type, &b, &arena)), "\"Moving\": true");
    sp_object_deinit(&bus_type, &b);
}

TEST(a_refusal_names_place_value_and_rule_and_changes_nothing)
{
    static const char *const cases[][2] = {
        {"'Speed': '12'", "Bus.Speed is the text \"12\"; it must be a number"},
        {"'Speed': 21", "Bus: Speed is above TopSpeed"},
        {"'Mode': 'FLYING'", "it must be one of PARKED, DRIVING"},
        {"'Driver': 'Bob'", "Bus.Driver is the text \"Bob\"; it must be an id"},
        {"'Horn': '../x.wav'", "a path inside the project"},
        {"'Paint': [255, 0, 0]", "Bus.Paint[0] is 255; it must be from 0 to 1"},
        {"'Paint': [1, 0]", "Bus.Paint is a list of 2; it must be a list of 3 or 4 numbers"},
        {"'Stops': [{'Name': 'A'}, {'Wait': 61}]", "Bus.Stops[1].Wait is 61; it must be from 0 to 60 s"},
        {"'Stops': [{}, {}, {}, {}]", "no longer than 3"},
        {"'Stops': {}", "it must be a list"},
        {"'Fares': {'Zoo': 1.5}", "Bus.Fares.Zoo is 1.5; it must be a whole number"},
        {"'Moving': 1", "true or false"},
        {"'TopSped': 1", "did you mean TopSpeed?"},
        {"'Speed': 1, 'speed': 2", "Speed is given twice"},
    };
    bus b;
    sp_object_init(&bus_type, &b, NULL);
    assert_true(set(&b, "{'Stops': [{'Name': 'Dock'}], 'Fares': {'Zoo': 2}}", NULL));
    const char *before = line_of(sp_object_get(&bus_type, &b, &arena));
    for (size_t i = 0; i < SP_COUNT(cases); i++) {
        sp_error err;
        assert_false(set(&b, test_format("{'TopSpeed': 19, %s}", cases[i][0]), &err));
        assert_contains(err.message, cases[i][1]);
        assert_string_equal(line_of(sp_object_get(&bus_type, &b, &arena)), before);
    }
    sp_object_deinit(&bus_type, &b);
}

TEST(one_field_meets_the_same_checks)
{
    bus b;
    sp_object_init(&bus_type, &b, NULL);
    sp_value too_fast = sp_value_number(21);
    sp_value not_a_number = sp_value_number(NAN);
    sp_value horn = sp_value_text(b.horn);
    assert_false(sp_field_set(&bus_type, &b, &bus_fields[0], &too_fast, NULL, NULL));
    assert_false(sp_field_set(&bus_type, &b, &bus_fields[0], &not_a_number, NULL, NULL));
    assert_true(b.speed == 0);
    assert_true(sp_field_set(&bus_type, &b, sp_type_field(&bus_type, "horn"), &horn, NULL, NULL));
    assert_string_equal(b.horn, "horn.wav");
    sp_object_deinit(&bus_type, &b);
}

TEST(unknown_keys_go_back_where_they_were_at_any_depth)
{
    bus b;
    sp_object_init(&bus_type, &b, NULL);
    sp_value table = parse("{'Livery': null, 'stops': [{'Name': 'A'}, {'Name': 'B', 'Shelter': {'Seats': 4}}]}");
    sp_unknown_keys unknown = {0};
    assert_true(sp_object_set(&bus_type, &b, &table, NULL, &unknown, NULL));
    assert_int_equal(unknown.count, 2);

    sp_value leftovers = sp_object_leftovers(&bus_type, &table, &arena);
    sp_value written = sp_object_get_authored(&bus_type, &b, NULL, 0, &arena);
    sp_value_merge(&arena, &written, &leftovers);
    assert_string_equal(line_of(written), test_json("{'Stops': [{'Wait': 5, 'Name': 'A'}, {'Wait': 5, 'Name': 'B', "
                                                    "'Shelter': {'Seats': 4}}], 'Livery': null}"));
    sp_object_deinit(&bus_type, &b);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_is_read_forgivingly_and_written_in_one_form),
        cmocka_unit_test(a_refusal_names_place_value_and_rule_and_changes_nothing),
        cmocka_unit_test(one_field_meets_the_same_checks),
        cmocka_unit_test(unknown_keys_go_back_where_they_were_at_any_depth),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
