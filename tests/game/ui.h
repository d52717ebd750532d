/// Games that are only a UI over an empty 3D view, at 1280 x 720, and ways to work them.
#pragma once

#include "support/game.h"

#include "canvas/drawing.h"
#include "game/ui/ui.h"

/// `entities` is the inside of the scene's list.
static inline sp_game *start_ui(const char *entities)
{
    sp_game *game = test_game_start(test_project(
        test_format("{'canvas': {'Mode': '3D'}, 'ui': {'FreePointer': true}, 'entities': [%s]}", entities)));
    sp_game_step_with(game, &(sp_input){.window_px = {1280, 720}});
    return game;
}

static inline sp_rect rect_of(sp_game *game, const char *tag)
{
    sp_vec2 corner = {0};
    sp_vec2 size = {0};
    assert_true(sp_ui_get_rect(game->world, test_entity(game->world, tag), &corner, &size));
    return (sp_rect){corner.x, corner.y, size.x, size.y};
}

#define assert_rect(game, tag, left, top, across, down)                                                                \
    do {                                                                                                               \
        sp_rect rect_ = rect_of(game, tag);                                                                            \
        assert_near(rect_.x, left, 0.01);                                                                              \
        assert_near(rect_.y, top, 0.01);                                                                               \
        assert_near(rect_.width, across, 0.01);                                                                        \
        assert_near(rect_.height, down, 0.01);                                                                         \
    } while (0)

static inline void hold(sp_game *game, const char *action, double value, int ticks)
{
    assert_true(sp_game_set_action(game, action, value, NULL));
    test_game_step(game, ticks);
}

static inline void tap(sp_game *game, const char *action)
{
    hold(game, action, 1, 1);
    hold(game, action, 0, 1);
}

static inline void point(sp_game *game, double x, double y)
{
    game->holds_pointer = true;
    game->held.pointer_px = sp_ui_to_window(game->world, (sp_vec2){x, y});
    test_game_step(game, 1);
}

static inline void point_at(sp_game *game, const char *tag)
{
    sp_rect rect = rect_of(game, tag);
    point(game, rect.x + rect.width / 2, rect.y + rect.height / 2);
}

static inline const sp_stroke *stroke_at(const sp_game *game, size_t position)
{
    const sp_strokes *strokes = sp_drawing_strokes(game->world, SP_PASS_UI);
    assert_true(position < strokes->count);
    return &strokes->items[position];
}

/// NULL if those words are not drawn.
static inline const sp_stroke *words_drawn(const sp_game *game, const char *words)
{
    SP_EACH (const sp_stroke, stroke, sp_drawing_strokes(game->world, SP_PASS_UI)) {
        if (stroke->kind == SP_STROKE_TEXT && strcmp(stroke->text.text, words) == 0) {
            return stroke;
        }
    }
    return NULL;
}
