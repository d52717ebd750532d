#include <sprawl/sprawl.h>

// Runs in every tick for each entity whose Script component names it.
static void update(sp_game *game, sp_entity entity, double dt, void *user)
{
    (void)user;
    sp_entity_translate(sp_game_world(game), entity, (sp_vec3){0, dt, 0}, NULL);
}

// sp_register_scripts must declare and call this. The editor adds those two lines to it.
void register_NAME(sp_game *game)
{
    sp_game_register_script(game, "NAME", update, NULL, NULL);
}
