// A project's C script. `sprawl play examples/hover` builds it and loads it; hold Space to make the ring rise.
#include <sprawl/sprawl.h>

#include <math.h>

static void hover(sp_game *game, sp_entity entity, double dt, void *user)
{
    (void)user;
    sp_world *world = sp_game_world(game);
    double wanted_height = 1.5 + 2 * sp_game_get_action(game, "Jump");
    double rise = (wanted_height - sp_entity_get_position(world, entity).y) * (1 - exp(-3 * dt));
    sp_entity_translate(world, entity, (sp_vec3){0, rise, 0}, NULL);

    double yaw = 0;
    sp_entity_get_number(world, entity, "Transform.Rotation[1]", &yaw, NULL);
    sp_entity_set_number(world, entity, "Transform.Rotation[1]", fmod(yaw + 90 * dt, 360), NULL);
}

void sp_register_scripts(sp_game *game)
{
    sp_game_register_script(game, "Hover", hover, NULL, NULL);
}
