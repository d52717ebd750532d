#include "editor/create_actions.h"

#include "building/building.h"
#include "core/rounding.h"
#include "edit/road_snaps.h"
#include "editor/panels.h"
#include "editor/viewport/viewport.h"
#include "reflect/json.h"
#include "reflect/patch.h"
#include "scene/light.h"
#include "scene/lsim/folder.h"

#include <string.h>

typedef enum facing {
    FACES_AS_MADE,
    FACES_ALONG_LANE,
    FACES_ROAD,
} facing;

typedef struct recipe {
    const char *tag;
    const char *components;
    double rise; ///< From the point that is looked at, so that it stands on that.
    bool is_on_screen;
    bool is_vast; ///< The view draws back to show it.
    bool varies;  ///< A Building, which is not to look like the last.
    facing faces;
} recipe;

#define SHAPE(name, collider) "{\"Mesh\": {\"FilePath\": \"builtin:" name "\"}, " collider "}"

// An action's parameter is its row here.
static const recipe recipes[] = {
    {"Entity", "{}"},
    {"Cube", SHAPE("cube", "\"BoxCollider\": {}"), 0.5},
    {"Plane", SHAPE("plane", "\"MeshCollider\": {}"), 0.01},
    {"Pyramid", SHAPE("pyramid", "\"MeshCollider\": {}")},
    {"Sphere", SHAPE("sphere", "\"SphereCollider\": {}"), 0.5},
    {"Torus", SHAPE("torus", "\"MeshCollider\": {}"), 0.3},
    {"Point Light", "{\"PointLight\": {}}", 2},
    {"Spot Light", "{\"Transform\": {\"Rotation\": [-90, 0, 0]}, \"SpotLight\": {}}", 4},
    {"Camera", "{\"Camera\": {}}", 1.7},
    {"Car", "{\"Vehicle\": {}, \"VehicleInteraction\": {}}", 1, .faces = FACES_ALONG_LANE},
    {"Particles", "{\"ParticleEmitter\": {}}"},
    {"Water", "{\"Water\": {}}"},
    {"Sound", "{\"AudioSource\": {}}", 1},
    {"Sprite", "{\"Sprite\": {}}"},
    {"Shape", "{\"Shape\": {}}"},
    {"Text", "{\"Text\": {\"text\": \"Text\", \"fontsize\": 24}}"},
    {"Tile Map", "{\"TileMap\": {}}"},
    {"2D Camera", "{\"Camera2D\": {}}"},
    {"Panel", "{\"UIPanel\": {}}", .is_on_screen = true},
    {"Label", "{\"UILabel\": {\"Text\": \"Label\"}}", .is_on_screen = true},
    {"Button", "{\"UIButton\": {\"Text\": \"Button\"}}", .is_on_screen = true},
    {"Terrain", "{\"Terrain\": {}}", .is_vast = true},
    {"Road", "{\"Road\": {}}", 0.02},
    {"Building", "{\"Building\": {}}", .varies = true, .faces = FACES_ROAD},
    {"Waypoint", "{\"TrafficWaypoint\": {}}"},
};

sp_vec3 *sp_editor_creation_point(const sp_editor *editor)
{
    return sp_editor_state(editor, &sp_create_actions_panel);
}

void sp_editor_ask_to_place(sp_editor *editor, const char *path, sp_id entity)
{
    sp_arena *arena = &editor->arena;
    sp_vec3 point = entity ? (sp_vec3){0} : *sp_editor_creation_point(editor);
    sp_vec3 position = sp_vec3_round_to(point, 100);
    sp_editor_ask(editor, "asset.place",
                  SP_TABLE(arena, {"path", sp_value_text(path)}, {"position", sp_value_vec3(arena, position)},
                           {"parent", sp_value_entity(arena, entity)}, {"on", sp_value_entity(arena, entity)}),
                  0);
}

/// People and cars face +Z, and the camera -Z.
static double yaw_of_view(const sp_editor *editor)
{
    const sp_viewport *viewport = sp_editor_state(editor, &sp_viewport_panel);
    return round(remainder(viewport->camera.yaw_deg + 180, 360)) + 0.0;
}

static double yaw_for(const sp_editor *editor, facing faces, sp_vec3 place)
{
    const sp_world *world = editor->document->world;
    switch (faces) {
    case FACES_ALONG_LANE:
        return sp_road_yaw_along(world, place, yaw_of_view(editor));
    case FACES_ROAD:
        return sp_road_yaw_towards(world, place, 0);
    default:
        return 0;
    }
}

static void create_player(sp_editor *editor, void *state, int parameter)
{
    (void)parameter;
    const sp_vec3 *point = state;
    sp_vec3 position = sp_vec3_round_to(*point, 100);
    sp_editor_run(editor, "player.create",
                  SP_TABLE(&editor->arena, {"position", sp_value_vec3(&editor->arena, position)},
                           {"yaw", sp_value_number(yaw_of_view(editor))}),
                  NULL);
    sp_editor_show(editor, &sp_inspector_panel);
}

/// An .lsim file has no place for a shape's collider.
static sp_value components_of(sp_editor *editor, const recipe *r)
{
    sp_value components;
    sp_json_parse(r->components, strlen(r->components), &editor->arena, &components, NULL);
    const sp_value *mesh = sp_value_find(&components, "Mesh");
    bool is_bare = mesh && sp_path_is_lsim(sp_or_empty(editor->document->path));
    return is_bare ? SP_TABLE(&editor->arena, {"Mesh", *mesh}) : components;
}

static void warn_of_too_many_lights(sp_editor *editor)
{
    const sp_world *world = editor->document->world;
    int most = editor->document->project->config.max_lights;
    size_t count = sp_count(world, &sp_point_light_component) + sp_count(world, &sp_spot_light_component);
    if (most >= 0 && count > (size_t)most) {
        sp_editor_say(editor, SP_TONE_WARNING,
                      "Only the nearest %d of these %zu lights shine; raise MAX_LIGHTS in config/config.json.", most,
                      count);
    }
}

static void create(sp_editor *editor, void *state, int number)
{
    const recipe *r = &recipes[number];
    sp_arena *arena = &editor->arena;
    const sp_vec3 *point = state;
    sp_vec3 position = {sp_round_to(point->x, 100), sp_round_to(point->y + r->rise, 100), sp_round_to(point->z, 100)};
    sp_value components = components_of(editor, r);
    if (!r->is_on_screen) {
        sp_value transform = SP_TABLE(arena, {"Position", sp_value_vec3(arena, position)});
        double yaw_deg = yaw_for(editor, r->faces, *point);
        if (yaw_deg != 0) {
            sp_value_append(arena, &transform, "Rotation", sp_value_vec3(arena, (sp_vec3){0, yaw_deg, 0}));
        }
        sp_value placed = SP_TABLE(arena, {"Transform", transform});
        if (r->varies) {
            int64_t variant = (int64_t)sp_count(editor->document->world, &sp_building_component);
            sp_value_append(arena, &placed, "Building", SP_TABLE(arena, {"Variant", sp_value_int(variant)}));
        }
        components = sp_patch_apply(arena, &components, &placed);
    }
    sp_editor_run(editor, "entity.create", SP_TABLE(arena, {"tag", sp_value_text(r->tag)}, {"components", components}),
                  NULL);
    if (sp_value_find(&components, "PointLight") || sp_value_find(&components, "SpotLight")) {
        warn_of_too_many_lights(editor);
    }
    if (r->is_vast) {
        sp_editor_start_action(editor, "Focus on Selection");
    }
    sp_editor_show(editor, &sp_inspector_panel);
}

static const sp_editor_action actions[] = {
    {"Create", "Empty Entity", "Ctrl+Shift+N", .run = create, .parameter = 0},
    {"Create", "Cube", .run = create, .parameter = 1, .starts_group = true},
    {"Create", "Plane", .run = create, .parameter = 2},
    {"Create", "Pyramid", .run = create, .parameter = 3},
    {"Create", "Sphere", .run = create, .parameter = 4},
    {"Create", "Torus", .run = create, .parameter = 5},
    {"Create", "Terrain", .run = create, .parameter = 21, .starts_group = true},
    {"Create", "Road", .run = create, .parameter = 22},
    {"Create", "Building", .run = create, .parameter = 23},
    {"Create", "Traffic Waypoint", .run = create, .parameter = 24},
    {"Create", "Point Light", .run = create, .parameter = 6, .starts_group = true},
    {"Create", "Spot Light", .run = create, .parameter = 7},
    {"Create", "Camera", .run = create, .parameter = 8},
    {"Create", "Player", .run = create_player, .starts_group = true},
    {"Create", "Car", .run = create, .parameter = 9},
    {"Create", "Particles", .run = create, .parameter = 10},
    {"Create", "Water", .run = create, .parameter = 11},
    {"Create", "Sound", .run = create, .parameter = 12},
    {"Create", "Sprite", .run = create, .parameter = 13, .starts_group = true},
    {"Create", "Shape", .run = create, .parameter = 14},
    {"Create", "Text", .run = create, .parameter = 15},
    {"Create", "Tile Map", .run = create, .parameter = 16},
    {"Create", "2D Camera", .run = create, .parameter = 17},
    {"Create", "UI Panel", .run = create, .parameter = 18, .starts_group = true},
    {"Create", "UI Label", .run = create, .parameter = 19},
    {"Create", "UI Button", .run = create, .parameter = 20},
    {0},
};

const sp_panel sp_create_actions_panel = {"Create", .dock = SP_DOCK_NONE, .state.size = sizeof(sp_vec3),
                                          .actions = actions};
