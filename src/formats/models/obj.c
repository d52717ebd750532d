#include "formats/models/obj.h"

#include "model/color.h"

/// A name is one word, and must not start a line of its own.
static void append_word(sp_text *text, const char *name)
{
    for (const char *c = name; *c; c++) {
        sp_text_append_bytes(text, (unsigned char)*c <= ' ' || *c == '#' || *c == '\\' ? "_" : c, 1);
    }
}

/// Names may repeat, or be empty; those get their number.
static void append_material_line(sp_text *text, const char *command, const sp_model *model, int material)
{
    const char *name = material == SP_NO_MATERIAL ? "" : model->materials.items[material].name;
    bool is_own = name[0] != '\0' && !strchr(name, ' ');
    for (int i = 0; i < material; i++) {
        is_own = is_own && strcmp(model->materials.items[i].name, name) != 0;
    }
    sp_text_printf(text, "%s ", command);
    append_word(text, name);
    if (!is_own) {
        sp_text_printf(text, "_%d", material + 1);
    }
    sp_text_append(text, "\n");
}

static void append_color(sp_text *text, const float linear[3])
{
    for (int i = 0; i < 3; i++) {
        sp_text_printf(text, " %.6g", sp_linear_to_srgb(sp_clamp(linear[i], 0, 1)));
    }
}

static void write_material(const sp_model *model, int index, const sp_material *material, sp_text *mtl)
{
    static const char *const commands[] = {"map_Kd", "map_Ks", "norm", "map_Ke"};
    append_material_line(mtl, "newmtl", model, index);
    sp_text_append(mtl, "Kd");
    append_color(mtl, material->color);
    sp_text_append(mtl, "\nKe");
    append_color(mtl, material->emissive);
    sp_text_printf(mtl, "\nd %.6g\nPr %.6g\nPm %.6g\n",
                   material->alpha_mode == SP_ALPHA_BLENDED ? material->color[3] : 1, material->roughness,
                   material->metallic);
    for (int kind = 0; kind <= SP_EMISSIVE_MAP; kind++) {
        if (material->maps[kind] != SP_NO_TEXTURE) {
            const char *path = model->textures.items[material->maps[kind]].path;
            sp_text_printf(mtl, "%s %.*s\n", commands[kind], (int)strcspn(path, "\r\n"), path);
        }
    }
    sp_text_append(mtl, "\n");
}

/// A skinned vertex turns with its strongest bone.
static sp_affine placing_of(const sp_model *model, const sp_part *part, size_t vertex)
{
    if (part->skin == SP_NO_SKIN) {
        return model->rest.items[part->frame];
    }
    const sp_influences *influences = &model->geometries.items[part->geometry].influences.items[vertex];
    const sp_bone *bone = &model->skins.items[part->skin].bones.items[influences->bones[0]];
    return sp_affine_mul(&model->rest.items[bone->frame], &bone->inverse_bind);
}

static sp_vec3 place_normal(const sp_affine *placing, sp_vec3 normal)
{
    sp_affine inverse = sp_affine_inverse(placing);
    return sp_vec3_normalize((sp_vec3){sp_vec3_dot(sp_affine_column(&inverse, 0), normal),
                                       sp_vec3_dot(sp_affine_column(&inverse, 1), normal),
                                       sp_vec3_dot(sp_affine_column(&inverse, 2), normal)});
}

static void write_vertices(const sp_model *model, const sp_part *part, bool with_colors, sp_text *obj)
{
    const sp_geometry *geometry = &model->geometries.items[part->geometry];
    for (size_t i = 0; i < geometry->vertices.count; i++) {
        const sp_vertex *vertex = &geometry->vertices.items[i];
        sp_vec3 position = sp_model_place_vertex(model, part, i, model->rest.items, model->weights.items);
        sp_affine placing = placing_of(model, part, i);
        sp_vec3 normal = place_normal(&placing, sp_vec3_of_floats(vertex->normal));
        sp_text_printf(obj, "v %.8g %.8g %.8g", position.x, position.y, position.z);
        if (with_colors) {
            const float full = UINT16_MAX;
            append_color(obj, (float[]){(float)vertex->color[0] / full, (float)vertex->color[1] / full,
                                        (float)vertex->color[2] / full});
        }
        sp_text_printf(obj, "\nvt %.7g %.7g\nvn %.5g %.5g %.5g\n", vertex->uv[0], 1 - vertex->uv[1], normal.x, normal.y,
                       normal.z);
    }
}

static void write_faces(const sp_geometry *geometry, const sp_section *section, size_t base, bool mirrors, sp_text *obj)
{
    static const char *const commands[] = {[SP_TRIANGLES] = "f", [SP_LINES] = "l", [SP_POINTS] = "p"};
    static const uint32_t corner_counts[] = {[SP_TRIANGLES] = 3, [SP_LINES] = 2, [SP_POINTS] = 1};
    uint32_t corners = corner_counts[section->topology];
    const uint32_t *indices = &geometry->indices.items[section->levels[0].first_index];
    for (uint32_t first = 0; first < section->levels[0].index_count; first += corners) {
        sp_text_append(obj, commands[section->topology]);
        for (uint32_t i = 0; i < corners; i++) {
            size_t index = base + indices[first + (mirrors ? corners - 1 - i : i)];
            sp_text_printf(obj, " %zu", index);
            if (section->topology == SP_TRIANGLES) {
                sp_text_printf(obj, "/%zu/%zu", index, index);
            }
        }
        sp_text_append(obj, "\n");
    }
}

static bool has_vertex_colors(const sp_model *model)
{
    SP_EACH (const sp_geometry, geometry, &model->geometries) {
        SP_EACH (const sp_vertex, vertex, &geometry->vertices) {
            if ((vertex->color[0] & vertex->color[1] & vertex->color[2]) != UINT16_MAX) {
                return true;
            }
        }
    }
    return false;
}

void sp_obj_write(const sp_model *model, const char *mtl_name, sp_text *obj, sp_text *mtl)
{
    bool with_colors = has_vertex_colors(model);
    bool has_bare_faces = false;
    size_t base = 1;
    sp_text_printf(obj, "mtllib %.*s\n", (int)strcspn(mtl_name, "\r\n"), mtl_name);
    SP_EACH (const sp_part, part, &model->parts) {
        const sp_geometry *geometry = &model->geometries.items[part->geometry];
        if (!sp_model_shows_part(model, part) || geometry->vertices.count == 0) {
            continue;
        }
        const char *name = model->frames.items[part->frame].name;
        sp_text_append(obj, "g ");
        append_word(obj, name[0] ? name : "Part");
        sp_text_append(obj, "\n");
        write_vertices(model, part, with_colors, obj);
        sp_affine placing = placing_of(model, part, 0);
        SP_EACH (const sp_section, section, &geometry->sections) {
            has_bare_faces = has_bare_faces || section->material == SP_NO_MATERIAL;
            append_material_line(obj, "usemtl", model, section->material);
            write_faces(geometry, section, base, sp_affine_determinant(&placing) < 0, obj);
        }
        base += geometry->vertices.count;
    }
    for (int i = 0; (size_t)i < model->materials.count; i++) {
        write_material(model, i, &model->materials.items[i], mtl);
    }
    if (has_bare_faces) {
        write_material(model, SP_NO_MATERIAL, &SP_MATERIAL_DEFAULTS, mtl);
    }
}
