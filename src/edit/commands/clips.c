// A Mesh's created clips. All but their names change by field.set.
#include "edit/commands/commands.h"

#include "edit/renames.h"
#include "scene/mesh.h"

#include <stdio.h>

typedef struct naming {
    sp_id entity;
    char *clip, *name;
} naming;

/// Its place in the list; or -1.
static ptrdiff_t find_clip(const sp_mesh *mesh, const char *name)
{
    for (size_t i = 0; mesh && i < mesh->created_clips.count; i++) {
        if (sp_same_name(sp_or_empty(mesh->created_clips.items[i].name), sp_or_empty(name))) {
            return (ptrdiff_t)i;
        }
    }
    return -1;
}

static bool rename_clip(sp_edit *edit, const void *arguments)
{
    const naming *given = arguments;
    sp_entity holder;
    if (!sp_edit_find(edit, given->entity, &holder)) {
        return false;
    }
    const sp_mesh *mesh = sp_get(edit->world, holder, &sp_mesh_component);
    ptrdiff_t index = find_clip(mesh, given->clip);
    ptrdiff_t other = find_clip(mesh, given->name);
    if (index < 0) {
        return sp_fail(edit->err, SP_ERR_NOT_FOUND, "\"%.60s\" has no created clip called \"%.60s\"",
                       sp_node_tag(edit->world, holder), sp_or_empty(given->clip));
    }
    if (sp_is_empty(given->name) || (other >= 0 && other != index)) {
        return sp_fail(edit->err, SP_ERR_CONFLICT, "a clip needs a name that no other has");
    }
    char path[64];
    snprintf(path, sizeof path, "Mesh.CreatedClips[%td].Name", index);
    return sp_edit_set(edit, holder, path, sp_value_text(given->name)) &&
           (sp_is_empty(given->clip) || sp_edit_follow_clip(edit, holder, given->clip, given->name));
}

static const sp_field rename_fields[] = {
    SP_FIELD(naming, entity, "entity", .doc = "Whose Mesh has it."),
    SP_FIELD(naming, clip, "clip", .doc = "Its name now."),
    SP_FIELD(naming, name, "name", .doc = "The new one."),
};

static const sp_edit_command rename_command = {
    SP_TYPE(naming, "clip.rename", rename_fields,
            .doc = "Renames a created clip. Its Mesh, and its character's moves, weapon and cutscene keys, follow."),
    rename_clip, "Rename Clip"};

const sp_edit_command *const sp_clip_commands[] = {&rename_command, NULL};
