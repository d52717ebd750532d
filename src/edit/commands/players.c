// Giving a scene its player.
#include "edit/commands/commands.h"

#include "ecs/query.h"
#include "edit/siting.h"
#include "reflect/table.h"
#include "scene/camera.h"

typedef struct entering {
    sp_vec3 position;
    double yaw_deg;
} entering;

static const sp_field create_fields[] = {
    SP_PLACE_FIELD(entering, position, "position", "Of its feet."),
    SP_FIELD(entering, yaw_deg, "yaw", .doc = "The way that it faces.", .unit = "degrees", SP_RANGE(-360, 360)),
};

/// A primary camera would keep the view from the one that follows the player.
static bool stand_cameras_down(sp_edit *edit)
{
    sp_entities cameras = {0};
    for (sp_query q = SP_QUERY(edit->world, &sp_camera_component); sp_query_next(&q);) {
        if (((const sp_camera *)q.items[0])->primary && !sp_node_of(edit->world, q.entity)->transient) {
            sp_array_push(&cameras, q.entity);
        }
    }
    bool ok = true;
    SP_EACH (const sp_entity, camera, &cameras) {
        ok = ok && sp_edit_set(edit, *camera, "Camera.Primary", sp_value_bool(false));
    }
    sp_array_deinit(&cameras);
    return ok;
}

static bool create(sp_edit *edit, const void *arguments)
{
    const entering *given = arguments;
    sp_value components =
        SP_TABLE(edit->arena, {"GtaCharacter", SP_EMPTY_TABLE}, {"ThirdPersonController", SP_EMPTY_TABLE});
    return stand_cameras_down(edit) &&
           sp_edit_site(edit, &(sp_siting){"Player", given->position, given->yaw_deg, .components = components});
}

static const sp_edit_command create_command = {
    SP_TYPE(entering, "player.create", create_fields,
            .doc = "Makes a player, and selects and gives the `entity`. It gets the view: no Camera stays Primary."),
    create, "Create Player"};

const sp_edit_command *const sp_player_commands[] = {&create_command, NULL};
