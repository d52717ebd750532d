#include <sprawl/sprawl.h>

// Runs in every tick for each entity whose Script component names it.
static void update(sp_game *game, sp_entity entity, double dt, void *user)
{
    (void)user;
    sp_entity_translate(sp_game_world(game), entity, (sp_vec3){0, dt, 0}, NULL);
}

// Declare this in the file that defines sp_register_scripts, and call it from there.
void register_NAME(sp_game *game)
{
    sp_game_register_script(game, "NAME", update, NULL, NULL);
}
