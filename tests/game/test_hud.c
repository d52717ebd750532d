// The HUD, the radar and the full map, by what they draw.
#include "game/people.h"

#include "canvas/drawing.h"
#include "core/text.h"
#include "core/vec2.h"
#include "model/region/region.h"

#define STREETS                                                                                                        \
    "{'Road': {'Points': [[0, 0, -300], [0, 0, 300]], 'LampSpacing': 0}},"                                             \
    "{'Road': {'Points': [[0, 0, 200], [300, 0, 200]], 'LampSpacing': 0}},"

/// The middle of the built-in radar, in the units of the UI.
static const sp_vec2 radar = {128, 592};

/// The player faces +Z, which is south.
static sp_game *start(const char *sections, const char *entities)
{
    sp_game *game = test_game_start(
        test_project(test_format("{%s 'traffic': {'Density': 0}, 'population': {'Density': 0}, 'entities': [%s"
                                 "{'Transform': {'Position': [0, -0.55, 0]}, 'BoxCollider': {'Size': [900, 0.5, 900]}},"
                                 "{'tag': 'Player', 'ThirdPersonController': {}}]}",
                                 sections, entities)));
    test_game_step(game, 3);
    return game;
}

static void run(sp_game *game, const char *lua)
{
    static const char helpers[] = PEOPLE_HELPERS
        "local me = Entity.FindByTag('Player') "
        "local function press(action) Input.Set(action, 1) WaitTicks(1) Input.Set(action, 0) WaitTicks(1) end ";
    assert_string_equal(test_game_run(game, test_format("%s%s WaitTicks(3)", helpers, lua)), "");
}

static const sp_strokes *strokes_of(const sp_game *game)
{
    return sp_drawing_strokes(game->world, SP_PASS_UI);
}

static bool says(const sp_game *game, const char *words)
{
    SP_EACH (const sp_stroke, stroke, strokes_of(game)) {
        if (stroke->kind == SP_STROKE_TEXT && strcmp(sp_or_empty(stroke->text.text), words) == 0) {
            return true;
        }
    }
    return false;
}

static bool is_like(sp_color a, sp_color b)
{
    return fabs(a.r - b.r) + fabs(a.g - b.g) + fabs(a.b - b.b) < 0.02;
}

/// The box round all that is drawn in a colour, from the radar's middle.
static sp_patch find_ink(const sp_game *game, sp_color color)
{
    sp_patch patch = SP_PATCH_EMPTY;
    SP_EACH (const sp_stroke, stroke, strokes_of(game)) {
        sp_vec2 origin = sp_vec2_sub(stroke->position, radar);
        if (stroke->kind == SP_STROKE_SHAPE && is_like(stroke->shape.color, color)) {
            patch = sp_patch_with(patch, origin);
            patch = sp_patch_with(patch, sp_vec2_add(origin, (sp_vec2){stroke->shape.width, stroke->shape.height}));
        } else if (stroke->kind == SP_STROKE_TEXT && is_like(stroke->text.color, color)) {
            patch = sp_patch_with(patch, sp_vec2_add(origin, (sp_vec2){4, 8}));
        }
        for (size_t i = 0; stroke->kind == SP_STROKE_POLYGON && i < stroke->polygon.count; i++) {
            patch = is_like(stroke->polygon.color, color)
                        ? sp_patch_with(patch, sp_vec2_sub(stroke->polygon.corners[i], radar))
                        : patch;
        }
    }
    return patch;
}

static void assert_ink_at(const sp_game *game, sp_color color, double x, double y)
{
    sp_patch patch = find_ink(game, color);
    assert_near((patch.min.x + patch.max.x) / 2, x, 2);
    assert_near((patch.min.y + patch.max.y) / 2, y, 2);
}

TEST(a_plain_scene_has_no_hud_until_there_is_something_to_say)
{
    sp_game *game = start("'weather': {'Hour': 7.5, 'Speed': 0},", "");
    assert_int_equal(strokes_of(game)->count, 0);
    run(game, "Money.Add(me, 1234567) Wanted.SetStars(2) Weapon.Give(me, 'Pistol', 5) Hud.ShowMessage('100% {}', 1) "
              "Minimap.SetWaypoint(V(99, 0, 0))");
    assert_true(says(game, "$1,234,567") && says(game, "☆☆☆☆★★") && says(game, "Pistol") && says(game, "100% {}"));
    run(game, "assert(Hud.Read('AMMO') == '5 / 0' and Hud.Read('HEALTH') == '100' and Hud.Read('CLOCK') == '07:30')\n"
              "assert(not select(2, Hud.Read('CROSSHAIR'))) Input.Set('Aim', 1) Wait(0.2)\n"
              "assert(select(2, Hud.Read('CROSSHAIR'))) Input.Set('Aim', 0) Entity.Get(me, 'Health').Armor = 30\n"
              "Events.Emit('Harm', {Target = me, Amount = 5}) WaitTicks(3) assert(select(2, Hud.Read('HURT')))\n"
              "assert(Hud.Read('ARMOR') == '25') Wait(1) assert(not select(2, Hud.Read('HURT')))\n"
              "local car = make(5, 1, 0, 'Vehicle', {NitroSeconds = 4}) Wait(1) Vehicle.Enter(car, me) WaitTicks(2)\n"
              "assert(Hud.Read('NITRO') == '4' and Hud.Read('WEAPON') == '') Hud.Show('SUBTITLE', 'Hello', 9)");
    assert_true(says(game, "0 km/h") && !says(game, "100% {}"));
    run(game, "Hud.SetVisible(false) assert(not pcall(Hud.Show, 'MONEY', 'x', 1))");
    assert_true(says(game, "Hello") && !says(game, "0 km/h"));
    sp_game_destroy(game);
}

TEST(a_scenes_own_item_replaces_the_built_in_one)
{
    sp_game *game = start("", "{'HudItem': {'Shows': 'MONEY', 'Format': '{value} credits, or {}'}, 'UILabel': {}},"
                              "{'id': 1, 'HudItem': {'Shows': 'HEALTH'}}, {'parent': 1, 'tag': 'Bar', 'UIBar': {}},");
    run(game, "Money.Add(me, 40) Entity.Get(me, 'Health').Health = 60 Hud.Show('TITLE', 'Go', 9) WaitTicks(2)\n"
              "assert(Entity.Get(Entity.FindByTag('Bar'), 'UIBar').Value == 60 and #Entity.Query('HudItem') == 2)");
    assert_true(says(game, "40 credits, or $40") && !says(game, "$40") && says(game, "Go"));
    run(game, "Scene.Set('hud.BuiltIn', false)");
    assert_true(says(game, "40 credits, or $40") && !says(game, "Go"));
    sp_game_destroy(game);
}

TEST(each_blip_has_its_own_sign_where_its_entity_is)
{
    static const struct {
        const char *type;
        sp_color color;
    } blips[] = {{"ENEMY", {1, 0.22, 0.18}},     {"FRIENDLY", {0.3, 0.95, 0.35}}, {"MISSION", {1, 0.85, 0.15}},
                 {"VEHICLE", {0.2, 0.9, 1}},     {"PICKUP", {0.3, 0.95, 0.35}},   {"SHOP", {0.55, 1, 0.55}},
                 {"SAVE_POINT", {0.45, 0.7, 1}}, {"WAYPOINT", {0.95, 0.4, 1}}};
    sp_game *game =
        start("'minimap': {'Range': 96},", "{'tag': 'Mark', 'Transform': {'Position': [30, 0, 50]}, 'Blip': {}},");
    assert_ink_at(game, (sp_color){1, 1, 1}, 0, -1);
    for (size_t i = 0; i < SP_COUNT(blips); i++) {
        run(game, test_format("Entity.Get(Entity.FindByTag('Mark'), 'Blip').Type = '%s'", blips[i].type));
        assert_ink_at(game, blips[i].color, -30, -50);
    }
    const sp_color own = {0.1, 0.2, 0.9};
    run(game, "Entity.Get(Entity.FindByTag('Mark'), 'Blip').Color = {0.1, 0.2, 0.9} Minimap.SetNorthUp(true)");
    assert_ink_at(game, own, 30, 50);
    run(game, "Minimap.SetZoom(0.5) assert(not pcall(Minimap.SetZoom, 0))");
    assert_ink_at(game, own, 15, 25);
    run(game, "Entity.SetPosition(Entity.FindByTag('Mark'), 800, 0, 0)");
    assert_ink_at(game, own, 96, 0);
    run(game, "Entity.Get(Entity.FindByTag('Mark'), 'Blip').Type = 'ENEMY'");
    assert_true(isinf(find_ink(game, own).min.x));
    run(game, "Entity.Add(Entity.FindByTag('Mark'), 'Marker')");
    assert_ink_at(game, own, 96, 0);
    sp_game_destroy(game);
}

TEST(notices_stand_on_a_dark_ground)
{
    const sp_color ground = {0.05, 0.06, 0.09};
    const char *const topics[] = {"TITLE", "SUBTITLE", "OBJECTIVE", "TIMER"};
    sp_game *game = start("", "");
    for (size_t i = 0; i < SP_COUNT(topics); i++) {
        run(game, test_format("Hud.Show('%s', 'Go', 0.2)", topics[i]));
        assert_true(says(game, "Go") && isfinite(find_ink(game, ground).min.x));
        run(game, "Wait(0.2)");
        assert_true(isinf(find_ink(game, ground).min.x));
    }
    sp_game_destroy(game);
}

TEST(enemies_friends_and_empty_cars_are_marked_by_themselves)
{
    sp_game *game = start("", "");
    run(game, "local foe = person(0, -40, {IsAggressive = true, CanChase = false}) person(9, 9)\n"
              "person(0, -200, {IsAggressive = true})\n"
              "local friend = person(-9, 9) Entity.Add(friend, 'Faction', {Name = 'Player'})\n"
              "local car = make(20, 1, 0, 'VehicleInteraction') Entity.Add(car, 'Vehicle') WaitTicks(3)\n"
              "for type, e in pairs({ENEMY = foe, FRIENDLY = friend, VEHICLE = car}) do\n"
              "  local marked = Minimap.GetMarked(type) assert(#marked == 1 and marked[1] == e, type) end\n"
              "Entity.Add(foe, 'Blip', {Visible = false}) Vehicle.Enter(car, friend) WaitTicks(2)\n"
              "assert(#Minimap.GetMarked('ENEMY') + #Minimap.GetMarked('VEHICLE') == 0)");
    sp_game_destroy(game);
}

TEST(streets_zones_and_territories_are_cut_to_the_circle)
{
    sp_game *game =
        start("'minimap': {'Range': 96, 'NorthUp': true, 'RoadColor': [0.5, 0.5, 0.1]},"
              "'gangs': {'Members': 0, 'TileSize': 20, 'Gangs': [{'Name': 'A', 'Color': [0.1, 0.6, 0.6]}],"
              " 'Tiles': [{'R': 2, 'Owner': 'A'}]},",
              STREETS "{'NamedZone': {'MinXZ': [40, -500], 'MaxXZ': [500, 0], 'MinimapColor': [0.9, 0.1, 0.5]}},");
    sp_patch street = find_ink(game, (sp_color){0.5, 0.5, 0.1});
    assert_near(street.min.y, -96, 0.5);
    assert_near(street.max.y, 96, 0.5);
    assert_between(street.max.x, 2, 8);
    sp_patch zone = find_ink(game, (sp_color){0.9, 0.1, 0.5});
    assert_near(zone.min.x, 40, 0.01);
    assert_near(zone.min.y, -sqrt(96 * 96 - 40 * 40), 0.5);
    assert_ink_at(game, (sp_color){0.1, 0.6, 0.6}, 20 * sqrt(3), 60);
    sp_game_destroy(game);
}

TEST(the_map_pauses_and_sets_a_waypoint_that_a_route_leads_to)
{
    sp_game *game = start("", STREETS);
    run(game, "local reached = heard('WaypointReached') press('Map') assert(UI.IsMenuOpen() and Time.IsPaused())\n"
              "Input.Set('MenuDown', 1) WaitTicks(16) Input.Set('MenuDown', 0) press('MenuAccept')\n"
              "local exists, point = Minimap.GetWaypoint() assert(exists) within(point.z, 190, 210)\n"
              "press('MenuAccept') assert(not Minimap.GetWaypoint())\n"
              "Input.SetPointer(UI.ToWindow(640 + 0.7 * 200, 345)) WaitTicks(1) press('MenuClick')\n"
              "point = select(2, Minimap.GetWaypoint()) within(point.x, 199, 201) within(point.z, 185, 215)\n"
              "press('MenuBack') assert(not UI.IsMenuOpen() and not Time.IsPaused())\n"
              "local route = Minimap.GetRoute() within(route[1].z, -1, 1) within(route[#route].x, 199, 201)\n"
              "for _, p in ipairs(route) do assert(math.abs(p.x) < 0.1 or math.abs(p.z - 200) < 0.1) end\n"
              "Entity.SetPosition(me, point.x, 0.2, point.z) WaitTicks(3)\n"
              "assert(#reached == 1 and not Minimap.GetWaypoint() and #Minimap.GetRoute() == 0)\n"
              "Scene.Set('hud.Map', false) press('Map') assert(not UI.IsMenuOpen())");
    sp_game_destroy(game);
}

TEST(each_type_of_zone_has_its_colour_and_a_short_name_stands_in_for_a_long_one)
{
    static const struct {
        const char *type;
        sp_color color;
    } zones[] = {{"CITY", {0.55, 0.60, 0.72}},   {"SUBURB", {0.80, 0.68, 0.45}},   {"RURAL", {0.35, 0.68, 0.32}},
                 {"DESERT", {0.90, 0.78, 0.50}}, {"MOUNTAIN", {0.50, 0.42, 0.34}}, {"WATER", {0.25, 0.52, 0.80}},
                 {"AIRPORT", {0.72, 0.72, 0.76}}};
    sp_game *game = start("", "{'id': 7, 'NamedZone': {'Name': 'The very long name of a very small place', "
                              "'ShortName': 'LS', 'MinXZ': [-30, -30], 'MaxXZ': [30, 30]}},");
    for (size_t i = 0; i < SP_COUNT(zones); i++) {
        run(game, test_format("Entity.Get(7, 'NamedZone').Type = '%s'", zones[i].type));
        assert_ink_at(game, zones[i].color, 0, 0);
    }
    run(game, "Scene.Set('minimap.ShowZones', false)");
    assert_true(isinf(find_ink(game, zones[SP_COUNT(zones) - 1].color).min.x));
    assert_false(says(game, "LS"));
    run(game, "Scene.Set('minimap.ShowZones', true) Minimap.OpenMap()");
    assert_true(says(game, "LS"));
    sp_game_destroy(game);
}

TEST(the_radar_has_the_radius_that_the_scene_gives)
{
    sp_game *game = start("'minimap': {'Radius': 60, 'LandColor': [0.3, 0.1, 0.7]},", "{'Blip': {}},");
    sp_patch land = find_ink(game, (sp_color){0.3, 0.1, 0.7});
    assert_between(land.max.x - land.min.x, 110, 120);
    run(game, "Minimap.SetWaypoint(V(99, 0, 0)) Minimap.ClearWaypoint() assert(not Minimap.GetWaypoint())");
    sp_game_destroy(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_plain_scene_has_no_hud_until_there_is_something_to_say),
        cmocka_unit_test(a_scenes_own_item_replaces_the_built_in_one),
        cmocka_unit_test(each_blip_has_its_own_sign_where_its_entity_is),
        cmocka_unit_test(notices_stand_on_a_dark_ground),
        cmocka_unit_test(enemies_friends_and_empty_cars_are_marked_by_themselves),
        cmocka_unit_test(streets_zones_and_territories_are_cut_to_the_circle),
        cmocka_unit_test(the_map_pauses_and_sets_a_waypoint_that_a_route_leads_to),
        cmocka_unit_test(each_type_of_zone_has_its_colour_and_a_short_name_stands_in_for_a_long_one),
        cmocka_unit_test(the_radar_has_the_radius_that_the_scene_gives),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
