// Meshes, and the materials and textures on them.
#include "formats/images/image_file.h"
#include "formats/models/gltf/writer.h"

static sp_value table_of(sp_gltf_writer *w, const char *key, sp_value value)
{
    sp_value table = SP_EMPTY_TABLE;
    sp_gltf_set(w, &table, key, value);
    return table;
}

static sp_value encode_uri(sp_gltf_writer *w, const char *path)
{
    sp_text uri = {0};
    for (const unsigned char *c = (const unsigned char *)path; *c; c++) {
        bool is_plain = (*c >= '-' && *c <= '9') || (*c >= 'A' && *c <= 'Z') || (*c >= 'a' && *c <= 'z') || *c == '_';
        sp_text_printf(&uri, is_plain ? "%c" : "%%%02X", *c);
    }
    sp_value value = sp_value_text(sp_arena_strdup(&w->arena, sp_or_empty(uri.chars)));
    sp_text_deinit(&uri);
    return value;
}

static void write_texture(sp_gltf_writer *w, const sp_texture *from)
{
    static const int wraps[] = {SP_GLTF_REPEAT, SP_GLTF_CLAMP, SP_GLTF_MIRROR};
    sp_value image = SP_EMPTY_TABLE;
    if (from->bytes.count > 0) {
        bool is_jpeg = sp_image_is_jpeg(from->bytes.items, from->bytes.count);
        sp_gltf_set(w, &image, "name", sp_value_text(from->path));
        sp_gltf_set(w, &image, "mimeType", sp_value_text(is_jpeg ? "image/jpeg" : "image/png"));
        sp_gltf_set(w, &image, "bufferView", sp_gltf_add_view(w, from->bytes.items, from->bytes.count));
    } else {
        sp_gltf_set(w, &image, "uri", encode_uri(w, from->path));
    }
    sp_value sampler = table_of(w, "magFilter", sp_value_int(from->sharp ? SP_GLTF_NEAREST : SP_GLTF_LINEAR));
    sp_gltf_set(w, &sampler, "wrapS", sp_value_int(wraps[from->wrap_u]));
    sp_gltf_set(w, &sampler, "wrapT", sp_value_int(wraps[from->wrap_v]));
    sp_value texture = table_of(w, "source", sp_gltf_add(w, "images", image));
    sp_gltf_set(w, &texture, "sampler", sp_gltf_add(w, "samplers", sampler));
    sp_gltf_add(w, "textures", texture);
}

static void set_map(sp_gltf_writer *w, sp_value *table, const char *key, int texture)
{
    if (texture != SP_NO_TEXTURE) {
        sp_gltf_set(w, table, key, table_of(w, "index", sp_value_int(texture)));
    }
}

static void set_extension(sp_gltf_writer *w, sp_value *material, const char *name, sp_value settings)
{
    if (!sp_value_find(material, "extensions")) {
        sp_gltf_set(w, material, "extensions", SP_EMPTY_TABLE);
    }
    sp_gltf_set(w, sp_value_find(material, "extensions"), name, settings);
    const sp_value *used = sp_value_find(&w->root, "extensionsUsed");
    for (uint32_t i = 0; used && i < used->count; i++) {
        if (strcmp(used->items[i].text, name) == 0) {
            return;
        }
    }
    sp_gltf_add(w, "extensionsUsed", sp_value_text(name));
}

static sp_value write_motion(sp_gltf_writer *w, const sp_uv_motion *from)
{
    sp_value keys = SP_EMPTY_LIST;
    SP_EACH (const sp_uv_key, key, &from->keys) {
        sp_gltf_set(w, &keys, NULL, sp_gltf_floats(w, key, 1 + SP_UV_KEY_WIDTH));
    }
    sp_value motion = table_of(w, "matrix", sp_value_int(from->is_matrix));
    sp_gltf_set(w, &motion, "duration", sp_value_number(from->seconds));
    sp_gltf_set(w, &motion, "keys", keys);
    return motion;
}

static void set_effects(sp_gltf_writer *w, sp_value *settings, const sp_material_effects *from)
{
    static const char *const motion_keys[] = {SP_GLTF_UV_MOTIONS};
    if (from->bumpiness != 0) {
        sp_gltf_set(w, settings, "bumpiness", sp_value_number(from->bumpiness));
        set_map(w, settings, "bumpTexture", from->bump_map);
    }
    if (from->source != SP_FACTOR_NONE) {
        sp_gltf_set(w, settings, "sourceBlend", sp_value_int(from->source));
        sp_gltf_set(w, settings, "destinationBlend", sp_value_int(from->destination));
        set_map(w, settings, "dualTexture", from->dual_map);
    }
    for (int layer = 0; layer < SP_TEXTURE_LAYER_COUNT; layer++) {
        if (from->motions[layer] != 0) {
            const sp_uv_motion *motion = &w->model->uv_motions.items[from->motions[layer] - 1];
            sp_gltf_set(w, settings, motion_keys[layer], write_motion(w, motion));
        }
    }
}

static sp_value renderware_settings(sp_gltf_writer *w, const sp_material *from)
{
    const sp_vertex_lighting *lighting = &from->vertex_lighting;
    sp_value settings = table_of(w, "lit", sp_value_int(lighting->lit));
    sp_gltf_set(w, &settings, "modulates", sp_value_int(lighting->modulates));
    sp_gltf_set(w, &settings, "prelit", sp_value_int(lighting->prelit));
    sp_gltf_set(w, &settings, "ambient", sp_value_number(lighting->ambient));
    sp_gltf_set(w, &settings, "diffuse", sp_value_number(lighting->diffuse));
    sp_gltf_set(w, &settings, "specular", sp_value_number(lighting->specular));
    sp_gltf_set(w, &settings, "reflection", sp_value_number(lighting->reflection));
    set_map(w, &settings, "environmentTexture", from->maps[SP_SPECULAR_MAP]);
    set_effects(w, &settings, &from->effects);
    return settings;
}

static void write_material(sp_gltf_writer *w, const sp_material *from)
{
    static const char *const modes[] = {SP_GLTF_ALPHA_MODES};
    sp_value pbr = table_of(w, "baseColorFactor", sp_gltf_floats(w, from->color, 4));
    sp_gltf_set(w, &pbr, "metallicFactor", sp_value_number(from->metallic));
    sp_gltf_set(w, &pbr, "roughnessFactor", sp_value_number(from->roughness));
    set_map(w, &pbr, "baseColorTexture", from->maps[SP_COLOR_MAP]);
    set_map(w, &pbr, "metallicRoughnessTexture", from->maps[SP_METAL_ROUGHNESS_MAP]);

    float strength = fmaxf(fmaxf(1, from->emissive[0]), fmaxf(from->emissive[1], from->emissive[2]));
    const float emissive[] = {from->emissive[0] / strength, from->emissive[1] / strength, from->emissive[2] / strength};
    sp_value material = table_of(w, "name", sp_value_text(from->name));
    sp_gltf_set(w, &material, "pbrMetallicRoughness", pbr);
    sp_gltf_set(w, &material, "emissiveFactor", sp_gltf_floats(w, emissive, 3));
    set_map(w, &material, "normalTexture", from->maps[SP_NORMAL_MAP]);
    set_map(w, &material, "emissiveTexture", from->maps[SP_EMISSIVE_MAP]);
    sp_gltf_set(w, &material, "doubleSided", sp_value_bool(from->two_sided));
    sp_gltf_set(w, &material, "alphaMode", sp_value_text(modes[from->alpha_mode]));
    if (from->alpha_mode == SP_ALPHA_CUT_OUT) {
        sp_gltf_set(w, &material, "alphaCutoff", sp_value_number(from->alpha_cutoff));
    }
    if (strength > 1) {
        set_extension(w, &material, "KHR_materials_emissive_strength",
                      table_of(w, "emissiveStrength", sp_value_number(strength)));
    }
    float highlights = from->specular / SP_MATERIAL_DEFAULTS.specular;
    if (highlights < 1) {
        set_extension(w, &material, "KHR_materials_specular",
                      table_of(w, "specularFactor", sp_value_number(highlights)));
    }
    if (sp_same_name(sp_or_empty(from->pipeline), SP_RW_PIPELINE)) {
        set_extension(w, &material, SP_GLTF_RENDERWARE, renderware_settings(w, from));
    }
    if (from->unlit) {
        set_extension(w, &material, "KHR_materials_unlit", SP_EMPTY_TABLE);
    }
    sp_gltf_add(w, "materials", material);
}

void sp_gltf_write_materials(sp_gltf_writer *w)
{
    SP_EACH (const sp_texture, texture, &w->model->textures) {
        write_texture(w, texture);
    }
    SP_EACH (const sp_material, material, &w->model->materials) {
        write_material(w, material);
    }
}

/// The vertices that one section uses.
typedef SP_ARRAY(uint32_t) vertex_picks;

static sp_value add_floats(sp_gltf_writer *w, const vertex_picks *picks, const float *first, size_t stride,
                           size_t width)
{
    return sp_gltf_add_accessor(
        w, (sp_gltf_column){first, stride, picks->count, SP_GLTF_FLOAT, width, picks->items, .has_range = width == 3});
}

static sp_value add_shorts(sp_gltf_writer *w, const vertex_picks *picks, const uint16_t *first, size_t stride,
                           bool normalized)
{
    return sp_gltf_add_accessor(
        w, (sp_gltf_column){first, stride, picks->count, SP_GLTF_UNSIGNED_SHORT, 4, picks->items, normalized});
}

static sp_value write_attributes(sp_gltf_writer *w, const sp_geometry *geometry, const vertex_picks *picks)
{
    const sp_vertex *vertices = geometry->vertices.items;
    const sp_influences *influences = geometry->influences.items;
    bool is_coloured = false;
    int sets = geometry->influences.count > 0;
    SP_EACH (const uint32_t, pick, picks) {
        const uint16_t *color = vertices[*pick].color;
        is_coloured = is_coloured || (color[0] & color[1] & color[2] & color[3]) != UINT16_MAX;
        sets = sets > 0 && influences[*pick].weights[4] > 0 ? 2 : sets;
    }
    sp_value table = table_of(w, "POSITION", add_floats(w, picks, vertices->position, sizeof *vertices, 3));
    sp_gltf_set(w, &table, "NORMAL", add_floats(w, picks, vertices->normal, sizeof *vertices, 3));
    sp_gltf_set(w, &table, "TANGENT", add_floats(w, picks, vertices->tangent, sizeof *vertices, 4));
    sp_gltf_set(w, &table, "TEXCOORD_0", add_floats(w, picks, vertices->uv, sizeof *vertices, 2));
    if (geometry->dual_uvs.count > 0) {
        sp_gltf_set(w, &table, "TEXCOORD_1", add_floats(w, picks, geometry->dual_uvs.items->uv, sizeof(sp_dual_uv), 2));
    }
    if (is_coloured) {
        sp_gltf_set(w, &table, "COLOR_0", add_shorts(w, picks, vertices->color, sizeof *vertices, true));
    }
    if (geometry->night_colors.count > 0) {
        sp_gltf_set(w, &table, SP_GLTF_NIGHT_COLOR,
                    add_shorts(w, picks, geometry->night_colors.items->color, sizeof(sp_night_color), true));
    }
    for (size_t set = 0; set < (size_t)sets; set++) {
        sp_gltf_set(w, &table, set == 0 ? "JOINTS_0" : "JOINTS_1",
                    add_shorts(w, picks, &influences->bones[4 * set], sizeof *influences, false));
        sp_gltf_set(w, &table, set == 0 ? "WEIGHTS_0" : "WEIGHTS_1",
                    add_shorts(w, picks, &influences->weights[4 * set], sizeof *influences, true));
    }
    return table;
}

static sp_value write_targets(sp_gltf_writer *w, const sp_geometry *geometry, const vertex_picks *picks)
{
    sp_value targets = SP_EMPTY_LIST;
    for (size_t i = 0; i < geometry->morph_names.count; i++) {
        const sp_morph_offset *first = &geometry->morph_offsets.items[i * geometry->vertices.count];
        sp_value target = table_of(w, "POSITION", add_floats(w, picks, first->position, sizeof *first, 3));
        sp_gltf_set(w, &target, "NORMAL", add_floats(w, picks, first->normal, sizeof *first, 3));
        sp_gltf_set(w, &targets, NULL, target);
    }
    return targets;
}

static sp_value write_primitive(sp_gltf_writer *w, const sp_geometry *geometry, const sp_section *section)
{
    static const int modes[] = {SP_GLTF_TRIANGLES, SP_GLTF_LINES, SP_GLTF_POINTS};
    const sp_detail_level *level = &section->levels[0];
    vertex_picks picks = {0};
    uint32_t *places = sp_alloc(geometry->vertices.count, sizeof *places);
    uint32_t *indices = sp_alloc(level->index_count, sizeof *indices);
    for (uint32_t i = 0; i < level->index_count; i++) {
        uint32_t vertex = geometry->indices.items[level->first_index + i];
        if (places[vertex] == 0) {
            sp_array_push(&picks, vertex);
            places[vertex] = (uint32_t)picks.count;
        }
        indices[i] = places[vertex] - 1;
    }
    sp_gltf_column column = {indices, sizeof *indices, level->index_count, SP_GLTF_UNSIGNED_INT, 1};
    sp_value primitive = table_of(w, "attributes", write_attributes(w, geometry, &picks));
    sp_gltf_set(w, &primitive, "indices", sp_gltf_add_accessor(w, column));
    sp_gltf_set(w, &primitive, "mode", sp_value_int(modes[section->topology]));
    if (section->material != SP_NO_MATERIAL) {
        sp_gltf_set(w, &primitive, "material", sp_value_int(section->material));
    }
    if (geometry->morph_names.count > 0) {
        sp_gltf_set(w, &primitive, "targets", write_targets(w, geometry, &picks));
    }
    free(indices);
    free(places);
    sp_array_deinit(&picks);
    return primitive;
}

sp_value sp_gltf_write_mesh(sp_gltf_writer *w, const sp_geometry *geometry)
{
    sp_value primitives = SP_EMPTY_LIST;
    sp_value names = SP_EMPTY_LIST;
    SP_EACH (const sp_section, section, &geometry->sections) {
        sp_gltf_set(w, &primitives, NULL, write_primitive(w, geometry, section));
    }
    SP_EACH (char *const, name, &geometry->morph_names) {
        sp_gltf_set(w, &names, NULL, sp_value_text(*name));
    }
    sp_value mesh = table_of(w, "primitives", primitives);
    if (names.count > 0) {
        sp_gltf_set(w, &mesh, "extras", table_of(w, "targetNames", names));
    }
    return primitives.count > 0 ? sp_gltf_add(w, "meshes", mesh) : SP_NIL;
}
