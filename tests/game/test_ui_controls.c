#include "game/ui.h"

#include "game/sound/sound.h"

#define MENU "{'id': 1, 'tag': 'Menu', 'UIPanel': {'Modal': true}, 'UIElement': {'Size': [500, 0]}}"
#define IN(parent, tag, components) ",{'tag': '" tag "', 'parent': " #parent ", " components "}"
#define BUTTON(parent, tag) IN(parent, tag, "'UIButton': {'Text': '" tag "'}")
#define AT(tag, x, y)                                                                                                  \
    ",{'tag': '" tag "', 'UIButton': {}, 'UIElement': {'Anchor': 'TOP_LEFT', 'Offset': [" #x ", " #y                   \
    "], 'Size': [100, 50]}}"

#define assert_focus(game, tag) assert_string_equal(sp_node_tag((game)->world, sp_ui_get_focus((game)->world)), tag)
#define assert_field(game, tag, path, json) assert_string_equal(test_get((game)->world, tag, path), json)

static bool is_clicked(sp_game *game, const char *tag)
{
    return sp_ui_was_clicked(game->world, test_entity(game->world, tag));
}

TEST(the_focus_starts_on_the_primary_skips_the_disabled_wraps_and_repeats)
{
    sp_game *game = start_ui(MENU BUTTON(1, "A") IN(1, "B", "'UIButton': {'Primary': true}")
                                 IN(1, "Off", "'UIButton': {}, 'UIElement': {'Disabled': true}") BUTTON(1, "C"));
    assert_focus(game, "B");
    tap(game, "MenuDown");
    assert_focus(game, "C");
    hold(game, "MenuDown", 1, 24);
    assert_focus(game, "A");
    hold(game, "MenuDown", 1, 1);
    assert_focus(game, "B");
    hold(game, "MenuDown", 1, 60); // Holding stops at the end.
    assert_focus(game, "C");
    hold(game, "MenuAccept", 1, 1);
    assert_true(is_clicked(game, "C"));
    hold(game, "MenuAccept", 1, 1);
    assert_false(is_clicked(game, "C"));
    sp_entity_destroy(game->world, test_entity(game->world, "C"));
    test_game_step(game, 1);
    assert_focus(game, "B");
    sp_game_destroy(game);
}

TEST(the_focus_moves_by_place_and_not_by_order)
{
    sp_game *game = start_ui("{}" AT("Start", 0, 0) AT("Diagonal", 150, 100) AT("Below", 0, 300) AT("Beside", 400, 0));
    tap(game, "MenuRight");
    assert_focus(game, "Beside");
    tap(game, "MenuLeft");
    tap(game, "MenuDown");
    assert_focus(game, "Below");
    tap(game, "MenuRight");
    assert_focus(game, "Diagonal");
    sp_game_destroy(game);
}

TEST(a_click_counts_when_it_ends_where_it_began_and_each_state_looks_different)
{
    sp_game *game = start_ui("{}" AT("A", 0, 0) AT("B", 0, 300));
    tap(game, "MenuDown");
    double plain = stroke_at(game, 0)->shape.color.r;
    point_at(game, "A");
    assert_focus(game, "A");
    assert_true(stroke_at(game, 0)->shape.color.r > plain);
    hold(game, "MenuClick", 1, 1);
    assert_true(stroke_at(game, 0)->shape.color.r < plain);
    hold(game, "MenuClick", 0, 1);
    assert_true(is_clicked(game, "A"));
    hold(game, "MenuClick", 1, 1);
    point_at(game, "B");
    hold(game, "MenuClick", 0, 1);
    assert_false(is_clicked(game, "A") || is_clicked(game, "B"));
    test_set(game->world, "A", "UIElement.Disabled", "true");
    test_set(game->world, "A", "UIButton", "{'Text': 'Go', 'FontSize': 33, 'Color': [0, 1, 0]}");
    point_at(game, "A");
    tap(game, "MenuClick");
    assert_false(is_clicked(game, "A"));
    assert_true(stroke_at(game, 0)->shape.color.a < 0.5 && stroke_at(game, 0)->shape.color.g == 1 &&
                stroke_at(game, 1)->text.size == 33);
    sp_game_destroy(game);
}

TEST(a_slider_steps_drags_and_shows_its_value)
{
    sp_game *game = start_ui(MENU IN(1, "S", "'UISlider': {'Text': 'Size', 'Min': -1, 'Max': 1, 'Step': 0.1}"));
    for (int i = 0; i < 3; i++) {
        tap(game, "MenuRight");
    }
    assert_field(game, "S", "UISlider.Value", "0.3");
    assert_true(words_drawn(game, "Size") && words_drawn(game, "0.3"));
    point(game, rect_of(game, "S").x + 30, 360); // On its caption.
    tap(game, "MenuClick");
    assert_field(game, "S", "UISlider.Value", "0.3");
    point_at(game, "S");
    hold(game, "MenuClick", 1, 1);
    point(game, 0, 0);
    assert_field(game, "S", "UISlider.Value", "-1");
    hold(game, "MenuClick", 0, 1);
    test_set(game->world, "S", "UISlider", "{'Step': 0, 'Value': 0, 'Min': 0, 'Readout': 'PERCENT'}");
    tap(game, "MenuRight");
    assert_non_null(words_drawn(game, "5%"));
    test_set(game->world, "S", "UISlider", "{'Names': ['Low', 'High'], 'Value': 0}");
    tap(game, "MenuLeft");
    assert_non_null(words_drawn(game, "High"));
    tap(game, "MenuAccept");
    assert_field(game, "S", "UISlider.Value", "0");
    sp_game_destroy(game);
}

TEST(a_list_scrolls_by_wheel_by_its_bar_and_after_the_focus)
{
    sp_game *game = start_ui(MENU IN(1, "List", "'id': 2, 'UIList': {}, 'UIElement': {'Size': [0, 102]}") BUTTON(2, "A")
                                 BUTTON(2, "B") BUTTON(2, "C") BUTTON(2, "D")
                                     IN(1, "Note", "'UIElement': {'Size': [0, 40]}") BUTTON(1, "Done"));
    sp_rect list = rect_of(game, "List");
    point_at(game, "C");
    tap(game, "MenuClick");
    assert_false(is_clicked(game, "C")); // It is out of sight.
    for (int i = 0; i < 3; i++) {
        tap(game, "MenuDown");
    }
    assert_focus(game, "D");
    assert_field(game, "List", "UIList.Scroll", "108");
    tap(game, "MenuDown");
    assert_focus(game, "Done");
    point_at(game, "List");
    tap(game, "MenuWheel");
    assert_field(game, "List", "UIList.Scroll", "54");
    point(game, list.x + list.width + 8, list.y + 51);
    hold(game, "MenuClick", 1, 1);
    point(game, 0, 0);
    assert_field(game, "List", "UIList.Scroll", "0");
    sp_game_destroy(game);
}

TEST(keys_scroll_a_list_of_plain_text)
{
    sp_game *game = start_ui(MENU IN(1, "List", "'id': 2, 'UIList': {}, 'UIElement': {'Size': [0, 100]}")
                                 IN(2, "Credits", "'UIElement': {'Size': [0, 500]}") BUTTON(1, "Done"));
    tap(game, "MenuDown");
    assert_field(game, "List", "UIList.Scroll", "60");
    sp_game_destroy(game);
}

TEST(lua_hears_each_event_and_a_modal_gives_the_focus_back)
{
    sp_game *game = start_ui(MENU BUTTON(1, "Open") IN(
        1, "T", "'UIToggle': {'Text': 'Hints'}") ",{'id': 2, 'tag': 'Ask', 'UIPanel': {'Modal': true}, 'Hidden': "
                                                 "{}}" BUTTON(2, "Yes"));
    const char *lua =
        "local heard, ask = {}, Entity.FindByTag('Ask')\n"
        "for _, name in ipairs{'UIClicked', 'UIChanged', 'UIFocused', 'UIBack'} do\n"
        "    Events.On(name, function(e)\n"
        "        assert(Entity.GetTag(e.Entity) == e.Tag)\n"
        "        heard[#heard + 1] = name .. ' ' .. e.Tag .. (e.On and ' on' or '') end)\n"
        "end\n"
        "local function tap(a) Input.Set(a, 1) WaitTicks(1) Input.Set(a, 0) WaitTicks(1) end\n"
        "Time.SetPaused(true) tap('MenuAccept') UI.SetFocus(Entity.FindByTag('T')) tap('MenuAccept')\n"
        "Entity.Remove(ask, 'Hidden') tap('MenuDown') tap('MenuBack') Entity.Add(ask, 'Hidden') WaitTicks(1)\n"
        "local all = table.concat(heard, ', ')\n"
        "assert(all == 'UIClicked Open, UIFocused T, UIChanged T on, UIFocused Yes, UIBack Ask, UIFocused T', all)\n"
        "assert(not pcall(UI.SetFocus, ask) and not pcall(UI.GetRect, ask))";
    test_game_step(game, 1);
    assert_string_equal(test_game_run(game, lua), "");
    assert_field(game, "T", "UIToggle.On", "true");
    assert_non_null(words_drawn(game, "Hints"));
    sp_game_destroy(game);
}

/// The sound that pressing the action makes; "" for none.
static const char *sound_of(sp_game *game, const char *action)
{
    sp_event_span span = {sp_events_next_number(game->world), UINT64_MAX};
    sp_game_set_action(game, action, 1, NULL);
    sp_input input = sp_game_add_held(game, &(sp_input){0});
    sp_ui_respond(game->world, &input, &(sp_input){0});
    sp_game_set_action(game, action, 0, NULL);
    sp_event_reader reader = sp_events_read(game->world, &sp_one_shot_event, span);
    const sp_one_shot *shot = sp_event_next(&reader);
    return shot ? shot->file : "";
}

TEST(moving_accepting_and_going_back_each_have_a_sound)
{
    sp_game *game = start_ui(MENU BUTTON(1, "A") BUTTON(1, "B"));
    assert_string_equal(sound_of(game, "MenuDown"), "builtin:ui_move");
    assert_string_equal(sound_of(game, "MenuAccept"), "builtin:ui_accept");
    assert_string_equal(sound_of(game, "MenuBack"), "builtin:ui_back");
    assert_string_equal(test_game_run(game, "Scene.Set('ui.Sounds', false)"), "");
    assert_string_equal(sound_of(game, "MenuAccept"), "");
    sp_game_destroy(game);
}

TEST(any_tangle_of_elements_survives_any_input)
{
    assert_lua(
        "{'ui': {'FreePointer': true}, 'entities': []}",
        "local function pick(list) return list[math.random(#list)] end\n"
        "local function length() return pick{0, 0, 0, 1e-9, 30, 200, 1e5} end\n"
        "local function amount() return pick{0, 1, -1e12, 1e12, 1e-300} end\n"
        "local function flip() return math.random(3) == 1 end\n"
        "local kinds = {'UIPanel', 'UILabel', 'UIImage', 'UIBar', 'UIButton', 'UISlider', 'UIToggle', 'UIList'}\n"
        "local all = {}\n"
        "for tick = 1, 1500 do\n"
        "    local e = Entity.Create('e')\n"
        "    if #all > 0 and not flip() then Entity.SetParent(e, pick(all)) end\n"
        "    Entity.Add(e, pick(kinds)) Entity.Add(e, pick(kinds))\n"
        "    Entity.Add(e, 'UIElement', {Size = {length(), length()}, FillWidth = flip(), FillHeight = flip()})\n"
        "    if flip() then Entity.Add(e, 'UILayout', {Direction = pick{'ROW', 'FREE'}, Padding = {length(), 3}}) end\n"
        "    if flip() then Entity.Add(e, 'UISlider', {Min = amount(), Max = amount(), Step = math.abs(amount())}) "
        "end\n"
        "    if flip() and flip() then Entity.Add(e, 'UIPanel', {Modal = true}) end\n"
        "    if math.random(8) == 1 then Entity.Destroy(pick(Entity.Query('UIElement'))) end\n"
        "    all = Entity.Query('UIElement')\n"
        "    if #all > 25 then Entity.Destroy(all[1]) all = Entity.Query('UIElement') end\n"
        "    Input.Set('Menu' .. pick{'Up', 'Down', 'Left', 'Right', 'Accept', 'Click', 'Wheel'}, math.random(-1, 1))\n"
        "    Input.SetPointer(math.random(1280), math.random(720))\n"
        "    WaitTicks(1)\n"
        "    if #all > 0 then\n"
        "        local x, y, width, height = UI.GetRect(pick(all))\n"
        "        assert(math.abs(x) + math.abs(y) + width + height < 1e9 and width >= 0 and height >= 0)\n"
        "    end\n"
        "    for _, s in ipairs(Entity.Query('UISlider')) do assert(math.abs(Entity.Get(s, 'UISlider').Value) <= 1e12) "
        "end\n"
        "end");
}

TEST(a_click_on_the_hud_does_not_fire_and_the_keys_stay_with_the_game)
{
    sp_game *game = start_ui("{'tag': 'Hud', 'UIButton': {}, 'UIElement': {'Focusable': false}}");
    point_at(game, "Hud");
    hold(game, "MenuAccept", 1, 0);
    hold(game, "Jump", 1, 1);
    assert_true(sp_game_get_action(game, "Jump") == 1 && !is_clicked(game, "Hud"));
    for (int misses = 0; misses < 2; misses++) {
        hold(game, "MenuClick", 1, 0);
        hold(game, "Fire", 1, 5);
        assert_near(sp_game_get_action(game, "Fire"), misses, 0);
        assert_near(sp_game_get_action(game, "Jump"), 1, 0);
        hold(game, "MenuClick", 0, 0);
        hold(game, "Fire", 0, 1);
        assert_int_equal(is_clicked(game, "Hud"), !misses);
        point(game, 1, 1);
    }
    sp_game_destroy(game);
}

TEST(the_mouse_is_captured_only_in_3d_with_nothing_to_point_at)
{
    sp_game *game =
        test_game_start(test_project("{'canvas': {'Mode': '3D'}, 'entities': [{'tag': 'A', 'UILabel': {}}]}"));
    const char *const steps[][2] = {{"UIButton", NULL}, {"UIPanel", "{\"Modal\": true}"}};
    sp_entity entity = test_entity(game->world, "A");
    for (size_t i = 0; i < SP_COUNT(steps); i++) {
        test_game_step(game, 1);
        assert_false(sp_ui_wants_pointer(game->world));
        assert_true(sp_entity_add(game->world, entity, steps[i][0], steps[i][1], NULL));
        test_game_step(game, 1);
        assert_true(sp_ui_wants_pointer(game->world));
        assert_true(sp_entity_remove(game->world, entity, steps[i][0], NULL));
    }
    assert_string_equal(test_game_run(game, "Scene.Set('canvas.Mode', '2D') WaitTicks(1)"), "");
    assert_true(sp_ui_wants_pointer(game->world));
    sp_game_destroy(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_focus_starts_on_the_primary_skips_the_disabled_wraps_and_repeats),
        cmocka_unit_test(the_focus_moves_by_place_and_not_by_order),
        cmocka_unit_test(a_click_counts_when_it_ends_where_it_began_and_each_state_looks_different),
        cmocka_unit_test(a_slider_steps_drags_and_shows_its_value),
        cmocka_unit_test(a_list_scrolls_by_wheel_by_its_bar_and_after_the_focus),
        cmocka_unit_test(keys_scroll_a_list_of_plain_text),
        cmocka_unit_test(lua_hears_each_event_and_a_modal_gives_the_focus_back),
        cmocka_unit_test(moving_accepting_and_going_back_each_have_a_sound),
        cmocka_unit_test(any_tangle_of_elements_survives_any_input),
        cmocka_unit_test(a_click_on_the_hud_does_not_fire_and_the_keys_stay_with_the_game),
        cmocka_unit_test(the_mouse_is_captured_only_in_3d_with_nothing_to_point_at),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
