#include "app/check_shaders.h"

#include "app/screen.h"
#include "ecs/query.h"
#include "scene/mesh.h"
#include "scene/node.h"
#include "script/native_names.h"

typedef struct checker {
    sp_game *game;
    const sp_world *world;
    const char *scene;
    sp_problems *problems;
    sp_entity entity;
} checker;

/// A project's C is never run here, so a name that it has in quotes is taken to be one that it registers.
static void check_name(const checker *c, const char *name)
{
    sp_pipeline_id id = SP_PIPELINE_STANDARD;
    sp_error err;
    if (!sp_catalog_find(&c->game->catalog, name, &id, &err) && !sp_native_quotes(c->game->project->root, name)) {
        sp_problems_warn(c->problems, "%s: the Mesh of \"%s\": %s", c->scene,
                         sp_or_empty(sp_node_tag(c->world, c->entity)), err.message);
    }
}

void sp_check_pipelines(sp_game *game, const sp_world *world, const char *scene, sp_problems *problems)
{
    sp_catalog_read(&game->catalog, game->project->root, problems);
    for (sp_query q = SP_QUERY(world, &sp_mesh_component); sp_query_next(&q);) {
        const sp_mesh *mesh = q.items[0];
        checker c = {game, world, scene, problems, q.entity};
        check_name(&c, mesh->pipeline);
        SP_EACH (const sp_material_entry, entry, &mesh->materials) {
            check_name(&c, entry->change.pipeline);
        }
    }
}

void sp_check_shaders(sp_game *game, sp_problems *problems)
{
    sp_catalog_read(&game->catalog, game->project->root, problems);
    if (game->catalog.files.own.count == 0) {
        return;
    }
    sp_error err;
    sp_screen *screen = sp_game_screen(game, &err);
    if (screen) {
        sp_renderer_check_shaders(screen->renderer, problems);
    } else {
        sp_problems_warn(problems, "shaders/ was not checked: %s", err.message);
    }
}
