/// The starter kit keeps the promises of docs/kit.md.
#include "asset/assets.h"
#include "core/embedded.h"
#include "support/test.h"

#define KEYS_PER_SECOND 30.0

enum {
    MAX_FRAMES = 64,
};

static const char *const people[] = {"person",       "pedestrian_1", "pedestrian_2", "pedestrian_3", "pedestrian_4",
                                     "pedestrian_5", "pedestrian_6", "pedestrian_7", "pedestrian_8", "police",
                                     "agent",        "soldier",      "gang_1",       "gang_2",       "gang_3"};

static const struct car {
    const char *name;
    sp_vec3 half;
} cars[] = {
    {"compact", {0.82, 0.58, 1.8}},  {"sedan", {0.9, 0.6, 2.2}},     {"taxi", {0.9, 0.6, 2.2}},
    {"sports", {0.95, 0.47, 2.2}},   {"van", {1, 0.92, 2.6}},        {"bus", {1.25, 1.4, 5.5}},
    {"police_car", {0.9, 0.6, 2.2}}, {"agent_car", {0.9, 0.6, 2.2}},
};

static sp_assets *assets;

static const sp_model *load(const char *name)
{
    const char *path = test_format("builtin:%s", name);
    sp_error err;
    assert_ok(sp_assets_check(assets, SP_ASSET_MODEL, path, &err), err);
    const sp_model *model = sp_assets_model(assets, sp_assets_request_model(assets, path));
    assert_between(model->frames.count, 2, MAX_FRAMES);
    return model;
}

static int frame_of(const sp_model *model, const char *name)
{
    int frame = sp_model_find_frame(model, name);
    if (frame == SP_NO_FRAME) {
        test_fail(__FILE__, __LINE__, "there is no node %s", name);
    }
    return frame;
}

static sp_vec3 rest_of(const sp_model *model, const char *name)
{
    return sp_affine_origin(&model->rest.items[frame_of(model, name)]);
}

static const sp_material *material_of(const sp_model *model, const char *name)
{
    SP_EACH (const sp_material, material, &model->materials) {
        if (strcmp(material->name, name) == 0) {
            return material;
        }
    }
    test_fail(__FILE__, __LINE__, "there is no material %s", name);
}

static const sp_clip *clip_of(const sp_model *model, const char *name)
{
    SP_EACH (const sp_clip, clip, &model->clips) {
        if (strcmp(clip->name, name) == 0) {
            return clip;
        }
    }
    test_fail(__FILE__, __LINE__, "there is no clip %s", name);
}

static size_t triangles_of(const sp_model *model)
{
    size_t count = 0;
    SP_EACH (const sp_part, part, &model->parts) {
        SP_EACH (const sp_section, section, &model->geometries.items[part->geometry].sections) {
            count += section->levels[0].index_count / 3;
        }
    }
    return count;
}

typedef struct posed {
    sp_affine frames[MAX_FRAMES];
} posed;

/// Every person has the frames of `moves`, in the same order, and so can play its clips as they are.
static posed pose(const sp_model *model, const sp_clip *clip, double seconds)
{
    sp_trs local[MAX_FRAMES];
    for (size_t i = 0; i < model->frames.count; i++) {
        local[i] = model->frames.items[i].rest;
    }
    sp_clip_sample(clip, seconds, local);
    posed result = {0};
    sp_model_place_frames(model, local, result.frames);
    return result;
}

/// The lowest and the highest y of a posed model.
static sp_vec2 heights_of(const sp_model *model, const posed *placed)
{
    sp_vec2 range = {INFINITY, -INFINITY};
    SP_EACH (const sp_part, part, &model->parts) {
        for (size_t i = 0; i < model->geometries.items[part->geometry].vertices.count; i++) {
            double y = sp_model_place_vertex(model, part, i, placed->frames, NULL).y;
            range = (sp_vec2){fmin(range.x, y), fmax(range.y, y)};
        }
    }
    return range;
}

TEST(every_model_loads_and_is_light)
{
    int count = 0;
    size_t bytes = 0;
    for (const sp_embedded *file = sp_embedded_files; file->path; file++) {
        char name[64];
        if (sscanf(file->path, "kit/%63[^.].glb", name) == 1 && !strchr(name, '/')) {
            assert_between(triangles_of(load(name)), 80, 4000);
            bytes += file->size;
            count++;
        }
    }
    assert_int_equal(count, 56);
    assert_between(bytes, 1, 6 << 20);
}

static void check_same_rig(const sp_model *model, const sp_model *moves)
{
    assert_int_equal(model->frames.count, moves->frames.count);
    for (size_t i = 1; i < moves->frames.count; i++) {
        const sp_frame *frame = &model->frames.items[i];
        assert_string_equal(frame->name, moves->frames.items[i].name);
        assert_int_equal(frame->parent, moves->frames.items[i].parent);
        assert_true(frame->rest.rotation[3] == 1 || strcmp(frame->name, "Grip") == 0);
    }
}

TEST(people_share_one_rig_and_stand_on_the_ground)
{
    const sp_model *moves = load("moves");
    assert_true(sp_model_frame_is_under(moves, frame_of(moves, "Grip"), frame_of(moves, "UpperArm.R")));
    assert_true(rest_of(moves, "Toes.L").x > 0 && rest_of(moves, "Toes.L").z > 0);
    assert_near(load("person")->bounds.max.y, 1.8, 0.015);
    for (size_t i = 0; i < SP_COUNT(people); i++) {
        const sp_model *model = load(people[i]);
        check_same_rig(model, moves);
        assert_int_equal(model->clips.count, 0);
        assert_near(model->bounds.min.y, 0, 1e-4);
        assert_between(triangles_of(model), 1200, 2100);
        material_of(model, "Top");
        material_of(model, "Trousers");
        SP_EACH (const sp_influences, vertex, &model->geometries.items[0].influences) {
            assert_int_equal(vertex->weights[2], 0);
        }
    }
}

TEST(loops_end_as_they_start)
{
    static const char *const loops[] = {"idle",  "walk", "run", "sprint", "fall", "swim",
                                        "tread", "talk", "aim", "sit",    "drive"};
    const sp_model *moves = load("moves");
    for (size_t i = 0; i < SP_COUNT(loops); i++) {
        const sp_clip *clip = clip_of(moves, loops[i]);
        posed first = pose(moves, clip, 0);
        posed last = pose(moves, clip, clip->seconds);
        for (size_t frame = 0; frame < moves->frames.count; frame++) {
            sp_vec3 start = sp_affine_origin(&first.frames[frame]);
            assert_vec3_near(sp_affine_origin(&last.frames[frame]), start.x, start.y, start.z, 1e-4);
        }
    }
}

static void check_gait(const sp_model *moves, const char *name, double speed)
{
    const sp_clip *clip = clip_of(moves, name);
    int toes = frame_of(moves, "Toes.L");
    double planted_height = rest_of(moves, "Toes.L").y + 1e-4;
    int planted_steps = 0;
    sp_vec3 before = {0, 1, 0};
    for (int key = 0; key < lround(clip->seconds * KEYS_PER_SECOND); key++) {
        posed placed = pose(moves, clip, key / KEYS_PER_SECOND);
        sp_vec3 now = sp_affine_origin(&placed.frames[toes]);
        if (now.y < planted_height && before.y < planted_height) {
            assert_near((before.z - now.z) * KEYS_PER_SECOND, speed, 0.005);
            planted_steps++;
        }
        assert_between(heights_of(moves, &placed).x, -0.01, speed < 2 ? 0.01 : 0.3);
        before = now;
    }
    assert_true(planted_steps >= 2);
    assert_int_equal(clip->events.count, 2);
    assert_string_equal(clip->events.items[1].name, "Footstep");
    assert_near(clip->events.items[1].seconds, clip->seconds / 2, 1e-3);
}

TEST(a_planted_foot_moves_at_the_speed_of_the_ground)
{
    check_gait(load("moves"), "walk", 1.5);
    check_gait(load("moves"), "run", 4.2);
    check_gait(load("moves"), "sprint", 7.5);
}

TEST(actions_end_where_they_should)
{
    const sp_model *moves = load("moves");
    posed dead = pose(moves, clip_of(moves, "death"), 10);
    assert_near(heights_of(moves, &dead).x, 0, 0.025);
    assert_between(heights_of(moves, &dead).y, 0.2, 0.4);
    posed swimming = pose(moves, clip_of(moves, "swim"), 0);
    assert_near(sp_affine_origin(&swimming.frames[frame_of(moves, "Chest")]).y, 1.25, 0.05);
    posed aiming = pose(moves, clip_of(moves, "aim"), 0);
    assert_vec3_near(sp_affine_column(&aiming.frames[frame_of(moves, "Grip")], 2), 0, 0, 1, 1e-3);
    assert_vec3_near(sp_affine_column(&aiming.frames[frame_of(moves, "Grip")], 1), 0, 1, 0, 1e-3);
    assert_near(clip_of(moves, "jump")->seconds, 0.4, 1e-3);
    assert_string_equal(clip_of(moves, "land")->events.items[0].name, "Footstep");
    assert_string_equal(clip_of(moves, "punch")->events.items[0].name, "Hit");
    assert_string_equal(clip_of(moves, "shoot")->events.items[0].name, "Shot");
    assert_true(clip_of(moves, "hurt")->seconds > 0);
}

static void check_car(const struct car *car)
{
    const sp_model *model = load(car->name);
    double radius = fmin(fmin(0.16 * car->half.z, 0.8 * car->half.y), 0.55);
    double track = 0.9 * car->half.x;
    assert_vec3_near(rest_of(model, "Wheel.FL"), track, radius, 0.61 * car->half.z, 1e-3);
    assert_vec3_near(rest_of(model, "Wheel.FR"), -track, radius, 0.61 * car->half.z, 1e-3);
    assert_vec3_near(rest_of(model, "Wheel.RL"), track, radius, -0.61 * car->half.z, 1e-3);
    assert_vec3_near(rest_of(model, "Wheel.RR"), -track, radius, -0.61 * car->half.z, 1e-3);
    assert_near(model->bounds.min.y, 0, 0.015);
    assert_near(model->bounds.max.z, car->half.z, 0.15);
    assert_true(rest_of(model, "Seat.0").x > 0);
    assert_true(model->frames.items[frame_of(model, "Nitro")].rest.scale[0] == 0);
    assert_int_equal(material_of(model, "Glass")->alpha_mode, SP_ALPHA_BLENDED);
    assert_true(material_of(model, "Paint")->emissive[0] == 0);
    assert_true(material_of(model, "HeadLamp")->emissive[0] > 0.5);
    assert_true(material_of(model, "BrakeLamp")->emissive[0] > 0.5);
    assert_true(material_of(model, "ReverseLamp")->emissive[0] > 0.5);
    assert_string_equal(model->geometries.items[model->parts.items[0].geometry].morph_names.items[0], "Damage");
}

TEST(cars_match_their_handling_presets)
{
    for (size_t i = 0; i < SP_COUNT(cars); i++) {
        check_car(&cars[i]);
    }
    assert_true(material_of(load("police_car"), "SirenRed")->emissive[0] > 0.5);
    assert_true(material_of(load("police_car"), "SirenBlue")->emissive[2] > 0.5);
}

/// The highest painted point, which leaves out signs and sirens.
static double roof_of(const sp_model *model)
{
    double roof = 0;
    const sp_geometry *body = &model->geometries.items[model->parts.items[0].geometry];
    SP_EACH (const sp_section, section, &body->sections) {
        bool is_paint = &model->materials.items[section->material] == material_of(model, "Paint");
        for (uint32_t i = 0; is_paint && i < section->levels[0].index_count; i++) {
            roof =
                fmax(roof, body->vertices.items[body->indices.items[section->levels[0].first_index + i]].position[1]);
        }
    }
    return roof;
}

TEST(everyone_fits_under_every_roof)
{
    const sp_clip *drive = clip_of(load("moves"), "drive");
    double tallest = 0;
    for (size_t i = 0; i < SP_COUNT(people); i++) {
        posed seated = pose(load(people[i]), drive, 0);
        tallest = fmax(tallest, heights_of(load(people[i]), &seated).y);
    }
    for (size_t i = 0; i < SP_COUNT(cars); i++) {
        const sp_model *model = load(cars[i].name);
        assert_between(rest_of(model, "Seat.0").y + tallest, 1, roof_of(model) - 0.01);
    }
}

TEST(machines_weapons_and_props_have_their_parts)
{
    const sp_model *tank = load("tank");
    assert_true(sp_model_frame_is_under(tank, frame_of(tank, "Fire"), frame_of(tank, "Barrel")));
    assert_true(sp_model_frame_is_under(tank, frame_of(tank, "Barrel"), frame_of(tank, "Turret")));
    const sp_model *helicopter = load("helicopter");
    assert_true(rest_of(helicopter, "TailRotor").z < rest_of(helicopter, "Rotor").z);
    assert_int_equal(clip_of(helicopter, "fly")->channels.count, 2);

    static const char *const weapons[] = {"pistol", "machine_gun", "shotgun"};
    for (size_t i = 0; i < SP_COUNT(weapons); i++) {
        assert_near(rest_of(load(weapons[i]), "Fire").z, load(weapons[i])->bounds.max.z, 1e-3);
    }
    static const char *const props[][2] = {
        {"street_lamp", "Lamp"}, {"traffic_light", "Red"}, {"traffic_light", "Amber"}, {"traffic_light", "Green"},
        {"tree", "Leaves"},      {"tree_tall", "Leaves"},  {"conifer", "Leaves"},      {"palm", "Leaves"},
        {"bench", "Body"},       {"bin", "Body"},          {"hydrant", "Body"},
    };
    for (size_t i = 0; i < SP_COUNT(props); i++) {
        material_of(load(props[i][0]), props[i][1]);
        assert_between(load(props[i][0])->bounds.min.y, -0.15, 0.001);
    }
}

TEST(pickups_are_centred_and_of_one_size)
{
    static const char *const types[] = {"health", "health_full", "armor", "body_armor", "weapon",     "ammo",
                                        "money",  "wanted_dec",  "nitro", "parachute",  "adrenaline", "mission"};
    for (size_t i = 0; i < SP_COUNT(types); i++) {
        sp_bounds bounds = load(test_format("pickup_%s", types[i]))->bounds;
        assert_vec3_near(sp_vec3_add(bounds.min, bounds.max), 0, 0, 0, 1e-4);
        assert_near(2 * fmax(bounds.max.x, bounds.max.y), 0.5, 0.08);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_model_loads_and_is_light),
        cmocka_unit_test(people_share_one_rig_and_stand_on_the_ground),
        cmocka_unit_test(loops_end_as_they_start),
        cmocka_unit_test(a_planted_foot_moves_at_the_speed_of_the_ground),
        cmocka_unit_test(actions_end_where_they_should),
        cmocka_unit_test(cars_match_their_handling_presets),
        cmocka_unit_test(everyone_fits_under_every_roof),
        cmocka_unit_test(machines_weapons_and_props_have_their_parts),
        cmocka_unit_test(pickups_are_centred_and_of_one_size),
    };
    assets = sp_assets_create(test_folder(), &(sp_primitive_settings){SP_DEFAULT_PRIMITIVE_VALUES});
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    sp_assets_destroy(assets);
    return failures;
}
