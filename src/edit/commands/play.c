// Play is a second game, made from the scene's values, so nothing that happens in it reaches the scene.
#include "edit/commands/commands.h"

#include "game/door/passage.h"
#include "reflect/table.h"
#include "scene/interiors.h"
#include "scene/scene_file.h"

typedef struct playing {
    bool paused;
    int ticks;
    char *action;
    double value;
} playing;

static const sp_field start_fields[] = {
    SP_FIELD(playing, paused, "paused", .doc = "It waits for play.step or play.pause.")};
static const sp_field pause_fields[] = {SP_FIELD(playing, paused, "paused", .doc = "With false, it goes on.")};
static const sp_field step_fields[] = {SP_FIELD(playing, ticks, "ticks", .doc = "How many.", SP_RANGE(1, 1000000))};

static const sp_field input_fields[] = {
    SP_FIELD(playing, action, "name", .doc = "An action, such as \"MoveY\" or \"Jump\"."),
    SP_FIELD(playing, value, "value", .doc = "0 lets go.", SP_RANGE(-1, 1)),
};

static const playing pause_defaults = {.paused = true, .ticks = 1, .value = 1};

static bool report(sp_edit *edit)
{
    sp_document *document = edit->document;
    if (document->play) {
        int tick = sp_simulation_of(document->host.parts(document->play).world)->tick;
        sp_value_append(edit->arena, &edit->result, "tick", sp_value_int(tick));
    }
    sp_document_notify(document, &(sp_notice){.play_changed = true});
    return true;
}

/// A game that has none in any world gets one for this run, so that a room can be tried by itself.
static sp_entity find_player(sp_world *shown, sp_arena *arena)
{
    SP_EACH_WORLD (world, shown) {
        if (!sp_entity_is_null(sp_passage_player(world))) {
            return sp_passage_player(shown);
        }
    }
    sp_value row = SP_TABLE(arena, {"tag", sp_value_text("Visitor")}, {"GtaCharacter", SP_EMPTY_TABLE},
                            {"ThirdPersonController", SP_EMPTY_TABLE});
    sp_scene_add_entities(shown, &(sp_value){SP_VALUE_LIST, .items = &row, .count = 1}, "the visitor", NULL);
    return sp_passage_player(shown);
}

/// Takes the player to where a door into the edited interior would lead.
static void start_inside(sp_document *document, sp_arena *arena)
{
    sp_world *shown = document->host.parts(document->play).world;
    const sp_world *inside = sp_interior_find_id(shown, document->interior);
    sp_entity player = find_player(shown, arena);
    if (inside && inside != shown && !sp_entity_is_null(player) &&
        sp_passage_send(shown, player, sp_passage_usual_spot(shown, player, inside), NULL)) {
        document->host.step(document->play, &(sp_input){0});
    }
}

static bool start_game(sp_edit *edit)
{
    sp_document *document = edit->document;
    sp_value scene = sp_document_to_value(document, edit->arena);
    sp_game_start start = {document->project_path, &scene, document->path ? document->path : "the scene"};
    document->play = document->host.start(document->host.context, &start, edit->err);
    if (document->play && document->interior) {
        start_inside(document, edit->arena);
    }
    return document->play != NULL;
}

static bool start(sp_edit *edit, const void *arguments)
{
    if (!edit->document->play && !start_game(edit)) {
        return false;
    }
    edit->document->is_paused = ((const playing *)arguments)->paused;
    return report(edit);
}

static bool hold(sp_edit *edit, const void *arguments)
{
    return edit->document->play ? start(edit, arguments) : sp_fail(edit->err, SP_ERR_CONFLICT, "nothing is playing");
}

static bool step(sp_edit *edit, const void *arguments)
{
    sp_document *document = edit->document;
    if (!document->play && !start_game(edit)) {
        return false;
    }
    document->is_paused = true;
    for (int i = 0; i < ((const playing *)arguments)->ticks; i++) {
        document->host.step(document->play, &(sp_input){0});
    }
    return report(edit);
}

static bool hold_input(sp_edit *edit, const void *arguments)
{
    const playing *given = arguments;
    sp_document *document = edit->document;
    if (!document->play) {
        return sp_fail(edit->err, SP_ERR_CONFLICT, "nothing is playing");
    }
    return document->host.hold(document->play, sp_or_empty(given->action), given->value, edit->err);
}

static bool stop(sp_edit *edit, const void *arguments)
{
    (void)arguments;
    sp_document *document = edit->document;
    document->host.stop(document->play);
    document->play = NULL;
    document->is_paused = false;
    return report(edit);
}

static const sp_edit_command start_command = {
    SP_TYPE(playing, "play.start", start_fields,
            .doc = "Plays the scene as it is now, saved or not, and gives the `tick`."),
    start, "Play", .stands_alone = true};

static const sp_edit_command pause_command = {
    SP_TYPE(playing, "play.pause", pause_fields, .defaults = &pause_defaults, .doc = "Holds the game."), hold, "Pause",
    .stands_alone = true};

static const sp_edit_command step_command = {SP_TYPE(playing, "play.step", step_fields, .defaults = &pause_defaults,
                                                     .doc = "Runs some ticks, starting if need be, and pauses."),
                                             step, "Step", .stands_alone = true};

static const sp_edit_command input_command = {
    SP_TYPE(playing, "play.input", input_fields, .defaults = &pause_defaults,
            .doc = "Holds one of the game's actions at a value, as a device would."),
    hold_input, "Hold Input", .stands_alone = true};

static const sp_edit_command stop_command = {
    SP_NO_ARGUMENTS("play.stop", .doc = "Ends the game; the scene is as it was."), stop, "Stop", .stands_alone = true};

const sp_edit_command *const sp_play_commands[] = {
    &start_command, &pause_command, &step_command, &input_command, &stop_command, NULL,
};
