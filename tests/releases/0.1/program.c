// Plays the project in the folder given, through the library.
#include "declarations.h"

#include <stdio.h>

static void lift(sp_game *game, sp_entity entity, double dt, void *user)
{
    (void)user;
    sp_entity_translate(sp_game_world(game), entity, (sp_vec3){0, dt, 0}, NULL);
}

static bool play(sp_game *game, sp_error *err)
{
    sp_world *world = sp_game_world(game);
    sp_entity mill = sp_entity_find_by_tag(world, "Mill");
    double speed = 0;
    if (!sp_game_register_script(game, "Lift", lift, NULL, err) ||
        !sp_entity_add(world, mill, "Script", "{\"ScriptName\": \"Lift\"}", err) ||
        !sp_entity_get_number(world, mill, "Spinner.Speed", &speed, err)) {
        return false;
    }
    for (int tick = 0; tick < 60; tick++) {
        sp_game_step(game);
    }
    printf("%.0f %.1f %.0f\n", speed, sp_entity_get_position(world, mill).y,
           sp_game_default_number(game, "treasure", 0));
    return true;
}

int main(int argc, char **argv)
{
    sp_error err;
    sp_game_desc desc = SP_GAME_DESC_INIT;
    desc.path = argv[argc - 1];
    sp_game *game = sp_game_create(&desc, &err);
    bool ok = game && play(game, &err);
    if (!ok) {
        fprintf(stderr, "%s\n", err.message);
    }
    sp_game_destroy(game);
    return ok ? 0 : 1;
}
