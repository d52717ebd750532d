#include "editor/entity_icon.h"

#include "core/path.h"
#include "core/text.h"
#include "editor/ui/icons.h"
#include "scene/node.h"
#include "scene/prefab.h"

static const char *const icons[][2] = {
    {"Prefab", SP_ICON_CUBES},        {"Vehicle", SP_ICON_CAR},
    {"GtaCharacter", SP_ICON_PERSON}, {"Camera", SP_ICON_CAMERA},
    {"Camera2D", SP_ICON_CAMERA},     {"PointLight", SP_ICON_LAMP},
    {"SpotLight", SP_ICON_LAMP},      {"Road", SP_ICON_ROAD},
    {"Terrain", SP_ICON_GLOBE},       {"Building", SP_ICON_BUILDING},
    {"Mesh", SP_ICON_CUBE},           {"TileMap", SP_ICON_GRID},
    {"Sprite", SP_ICON_IMAGE},        {"SpriteRenderer", SP_ICON_IMAGE},
    {"Text", SP_ICON_FONT},           {"UIElement", SP_ICON_WINDOW},
    {"AudioSource", SP_ICON_SOUND},   {"ParticleEmitter", SP_ICON_MAGIC},
    {"Water", SP_ICON_DROP},          {"Shape", SP_ICON_BOX},
    {"BoxCollider", SP_ICON_BOX},
};

const char *sp_entity_icon(const sp_world *world, sp_entity entity)
{
    for (size_t i = 0; i < SP_COUNT(icons); i++) {
        const sp_component *component = sp_registry_find(sp_world_registry(world), icons[i][0]);
        if (component && sp_has(world, entity, component)) {
            return icons[i][1];
        }
    }
    const sp_node *node = sp_node_of(world, entity);
    return node && !sp_entity_is_null(node->first_child) ? SP_ICON_FOLDER : SP_ICON_CIRCLE;
}

const char *sp_entity_title(const sp_world *world, sp_entity entity)
{
    const char *tag = sp_node_tag(world, entity);
    const sp_prefab *prefab = sp_get(world, entity, &sp_prefab_component);
    if (tag[0]) {
        return tag;
    }
    return prefab && !sp_is_empty(prefab->file_path) ? sp_path_name(prefab->file_path) : "(no tag)";
}
