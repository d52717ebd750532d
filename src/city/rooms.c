#include "city/rooms.h"

#include "city/rooms/furnishing.h"
#include "core/file.h"
#include "core/hash.h"
#include "core/path.h"
#include "core/text.h"
#include "ecs/fields.h"
#include "ecs/schedule.h"
#include "scene/interiors.h"
#include "scene/scene_file.h"

#define FOLDER "scenes/interiors"

typedef struct room_kind {
    const char *name, *file;
    sp_rgb color;
    void (*furnish)(sp_builder *builder);
    void (*add_emblem)(sp_builder *builder, sp_entity parent, sp_rgb color);
} room_kind;

static void set_section(sp_builder *builder, const char *name, const char *field, sp_value value)
{
    const sp_resource *section = sp_registry_find_section(sp_world_registry(builder->world), name);
    sp_value settings = SP_EMPTY_TABLE;
    sp_value_append(&builder->arena, &settings, field, value);
    builder->failed = builder->failed || !sp_section_set(builder->world, section, &settings, NULL, builder->err);
}

/// All of it is stated, so that the file looks the same when the editor opens it by itself.
static void set_air(sp_builder *builder)
{
    set_section(builder, "skybox", "SkyColor", sp_build_color(builder, 0xd8d0c8));
    set_section(builder, "skybox", "HorizonColor", sp_build_color(builder, 0xe0d0bc));
    set_section(builder, "skybox", "AmbientIntensity", sp_value_number(0.9));
    set_section(builder, "skybox", "SunIntensity", sp_value_int(0));
    set_section(builder, "skybox", "FogDensity", sp_value_int(0));
    set_section(builder, "skybox", "ShadowDistance", sp_value_int(0));
    set_section(builder, "standins", "Colliders", sp_value_bool(false));
}

static bool write_room(const sp_builder *outer, const room_kind *kind, sp_id id, const char *root, const char *path)
{
    sp_builder builder = {.world = sp_world_create(sp_world_registry(outer->world)), .err = outer->err};
    builder.random = sp_random_stream(id, "room");
    sp_simulation_seed(builder.world, id);
    kind->furnish(&builder);
    set_air(&builder);
    char *folder = sp_path_join(root, FOLDER);
    char *file = sp_path_join(root, path);
    bool ok = !builder.failed && sp_folder_create(folder, builder.err) &&
              sp_scene_save(builder.world, SP_SCENE_AUTHORED, file, builder.err);
    free(file);
    free(folder);
    sp_arena_deinit(&builder.arena);
    sp_world_destroy(builder.world);
    return ok;
}

static void add_house(sp_builder *builder, sp_entity parent, sp_rgb color)
{
    sp_room_add_glowing(builder, parent, (sp_fixture){"Walls", {0, 0, 0}, {0.42, 0.32, 0.42}, color});
    sp_room_add_glowing(
        builder, parent,
        (sp_fixture){"Roof", {0, 0.32, 0}, {0.64, 0.3, 0.64}, sp_rgb_shade(color, 0.7), .shape = SP_PRIMITIVE_PYRAMID});
    sp_room_add_glowing(builder, parent, (sp_fixture){"Doorway", {0, 0.01, 0}, {0.13, 0.22, 0.44}, SP_RGB_WHITE});
}

static void add_bag(sp_builder *builder, sp_entity parent, sp_rgb color)
{
    sp_room_add_glowing(builder, parent, (sp_fixture){"Bag", {0, 0, 0}, {0.46, 0.42, 0.24}, color});
    sp_room_add_glowing(builder, parent,
                        (sp_fixture){"Handle",
                                     {0, 0.41, 0},
                                     {0.32, 0.05, 0.32},
                                     SP_RGB_WHITE,
                                     .shape = SP_PRIMITIVE_TORUS,
                                     .turn_deg = {90, 0, 0}});
}

/// A ring of light on the ground, and beside it an emblem on a post, low enough to show under an awning.
static void mark(sp_builder *builder, sp_entity door, const room_kind *kind)
{
    sp_entity marker = sp_build_group(builder, door, "Marker", (sp_vec3){0, 0, 0.8}, 0);
    sp_room_add_glowing(builder, marker,
                        (sp_fixture){"Ring", {0, 0.02, 0}, {1.4, 0.05, 1.4}, kind->color, .shape = SP_PRIMITIVE_TORUS});
    sp_entity sign = sp_build_group(builder, marker, "Sign", (sp_vec3){1.3, 0, -0.2}, 0);
    sp_build_part(builder, sign, (sp_fixture){"Post", {0, 0, 0}, {0.06, 1.3, 0.06}, SP_RGB_CHARCOAL});
    kind->add_emblem(builder, sp_build_group(builder, sign, "Emblem", (sp_vec3){0, 1.3, 0}, 0), kind->color);
    sp_room_light(builder, marker, (sp_vec3){0, 1.2, 0.2}, kind->color, 0.4, 4);
}

static void add_room(sp_builder *builder, sp_entity door, const room_kind *kind, const char *root)
{
    if (builder->failed) {
        return;
    }
    char *name = sp_strdup(kind->name);
    char *path = sp_format(FOLDER "/%s.json", kind->file);
    for (int number = 2; sp_interiors_have(builder->world, name); number++) {
        free(name);
        free(path);
        name = sp_format("%s %d", kind->name, number);
        path = sp_format(FOLDER "/%s_%d.json", kind->file, number);
    }
    sp_id id = sp_hash_combine(sp_node_id(builder->world, door), sp_hash_text(name)) | 1;
    builder->failed = !write_room(builder, kind, id, root, path);
    sp_interiors_append(builder->world, id, name, path);
    sp_build_field(builder, door, "Door", "Interior", sp_value_text(name));
    sp_build_field(builder, door, "Door", "Reach", sp_value_int(2));
    sp_build_field(builder, door, "Door", "Arrival", sp_build_vector(builder, (sp_vec3){0, 0, 2.4}));
    sp_build_field(builder, door, "Door", "Refuge", sp_value_bool(true));
    mark(builder, door, kind);
    free(path);
    free(name);
}

void sp_city_add_safe_house(sp_builder *builder, sp_entity door, const char *project_root)
{
    static const room_kind kind = {"Safe house", "safe_house", 0x38d070, sp_room_furnish_safe_house, add_house};
    add_room(builder, door, &kind, project_root);
}

void sp_city_add_shop(sp_builder *builder, sp_entity door, const char *project_root)
{
    static const room_kind kind = {"Shop", "shop", 0xffb020, sp_room_furnish_shop, add_bag};
    add_room(builder, door, &kind, project_root);
}

static void build_bare_room(sp_builder *builder, sp_vec2 size)
{
    sp_room_build_shell(builder,
                        &(sp_room_shell){size.x, size.y, 0xc89868, 0xe8d8c0, SP_RGB_WHITE, SP_PAINTING_PLANKS});
    sp_entity lamp = sp_build_group(builder, SP_NO_ENTITY, "Lamp", (sp_vec3){0, SP_ROOM_HEIGHT - 1, 0}, 0);
    sp_room_light(builder, lamp, (sp_vec3){0}, 0xfff0dc, 0.55, sp_vec2_length(size));
}

bool sp_room_build(sp_world *world, sp_room_layout layout, sp_vec2 size, uint64_t seed, sp_error *err)
{
    sp_builder builder = {.world = world, .random = sp_random_stream(seed, "room"), .err = err};
    sp_simulation_seed(world, seed);
    if (layout == SP_ROOM_BARE) {
        build_bare_room(&builder, size);
    } else {
        (layout == SP_ROOM_HOME ? sp_room_furnish_safe_house : sp_room_furnish_shop)(&builder);
    }
    set_air(&builder);
    sp_arena_deinit(&builder.arena);
    return !builder.failed;
}
