// Runs a game inside your own program: a C script rolls a ball along for two seconds.
//
//     cc main.c $(pkg-config --cflags --libs sprawl) -o embed && ./embed
#include <sprawl/sprawl.h>

#include <stdio.h>

static void roll(sp_game *game, sp_entity ball, double dt, void *user)
{
    const double *speed = user;
    sp_entity_translate(sp_game_world(game), ball, (sp_vec3){*speed * dt, 0, 0}, NULL);
}

static bool play(sp_game *game, sp_error *err)
{
    static double speed = 1.5;
    sp_world *world = sp_game_world(game);
    sp_entity ball = sp_entity_create(world, "Ball", err);
    if (!sp_game_register_script(game, "Roll", roll, &speed, err) ||
        !sp_entity_add(world, ball, "Script", "{\"ScriptName\": \"Roll\"}", err)) {
        return false;
    }
    for (int tick = 0; tick < 120; tick++) {
        sp_game_step(game);
    }
    printf("The ball is at x = %.2f\n", sp_entity_get_position(world, ball).x);
    return true;
}

int main(void)
{
    sp_error err;
    sp_game_desc desc = SP_GAME_DESC_INIT; // With a path, it would load a project or a scene.
    sp_game *game = sp_game_create(&desc, &err);
    bool ok = game && play(game, &err);
    if (!ok) {
        fprintf(stderr, "%s\n", err.message);
    }
    sp_game_destroy(game);
    return ok ? 0 : 1;
}
