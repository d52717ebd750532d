#include "scene/lsim/record.h"

#include "core/base64.h"
#include "scene/node.h"

static const sp_field record_fields[] = {
    SP_FIELD(sp_lsim_record, data, "Data", .doc = "An .lsim file of just this mesh or light, in base64."),
    SP_FIELD(sp_lsim_record, object, "Object", SP_RANGE(0, 1e9),
             .doc = "Meshes in a row that share a number above 0 are saved as one object of v1.1."),
};

const sp_component sp_lsim_record_component = {
    .type = SP_TYPE(sp_lsim_record, "LsimRecord", record_fields,
                    .doc = "A mesh or a light as an L-SIM scene stored it. A Mesh with no FilePath draws its shape."),
    .tracked = true,
};

static const sp_field settings_fields[] = {
    SP_FIELD(sp_lsim_settings, version, "Version",
             .doc = "Such as v1.0. If empty, the config's version serves, or else v1.1."),
};

static const sp_lsim_settings settings_defaults = {0};

const sp_resource sp_lsim_resource = {
    .type = SP_TYPE(sp_lsim_settings, "lsim", settings_fields, .defaults = &settings_defaults,
                    .doc = "How the scene is saved as an .lsim file."),
};

const char *sp_lsim_piece_pack(const sp_lsim_piece *piece, sp_arena *arena)
{
    sp_lsim_object object = {piece->mesh, piece->mesh ? 1 : 0};
    sp_text file = {0};
    sp_lsim_write(&(sp_lsim){piece->version, &object, 1, piece->light, piece->light ? 1 : 0}, &file);
    const char *text = sp_base64_encode(file.chars, file.length, arena);
    sp_text_deinit(&file);
    return text;
}

bool sp_lsim_piece_of(const sp_world *world, sp_entity entity, sp_arena *arena, sp_lsim_piece *piece, sp_error *err)
{
    const sp_lsim_record *record = sp_get(world, entity, &sp_lsim_record_component);
    *piece = (sp_lsim_piece){0};
    if (!record || sp_is_empty(record->data)) {
        return true;
    }
    size_t size = 0;
    const void *bytes = sp_base64_decode(record->data, arena, &size);
    sp_lsim file;
    bool ok = bytes ? sp_lsim_read(bytes, size, arena, &file, err) : sp_fail(err, SP_ERR_SYNTAX, "it is not base64");
    if (!ok) {
        sp_error_prefix(err, "the LsimRecord.Data of \"%s\" is damaged: ", sp_node_tag(world, entity));
        return false;
    }
    piece->version = file.version;
    piece->mesh = file.object_count > 0 && file.objects[0].mesh_count > 0 ? file.objects[0].meshes : NULL;
    piece->light = file.light_count > 0 ? file.lights : NULL;
    return true;
}
