// From an entity's Mesh to rows.
#include "edit/lsim/saver.h"

#include "core/encoding.h"
#include "formats/models/assemble.h"
#include "model/color.h"
#include "scene/lsim/folder.h"
#include "scene/lsim/open.h"
#include "scene/lsim/shapes.h"
#include "scene/node.h"
#include "scene/world_assets.h"

/// As much of the tag as fits.
static const char *name_of(sp_lsim_saver *s, sp_entity entity)
{
    const char *tag = sp_node_tag(s->world, entity);
    return sp_arena_strndup(&s->arena, tag, sp_utf8_valid_length(tag, strnlen(tag, SP_LSIM_LONGEST_NAME)));
}

static float *allocate_vertices(sp_lsim_saver *s, size_t count)
{
    return sp_arena_alloc(&s->arena, count * sp_lsim_floats_a_vertex(s->version) * sizeof(float));
}

sp_lsim_mesh *sp_lsim_add_row(sp_lsim_saver *s, sp_entity entity, size_t vertex_count, size_t index_count)
{
    sp_lsim_mesh mesh = {
        .name = name_of(s, entity),
        .floats = allocate_vertices(s, vertex_count),
        .vertex_count = vertex_count,
        .indices = sp_arena_alloc(&s->arena, index_count * sizeof(uint32_t)),
        .index_count = index_count,
        .texture = "",
        .specular_map = "",
        .normal_map = "",
        .color = {1, 1, 1, 1},
        .roughness = 0.5F,
        .f0 = 0.03F,
        .scale = {1, 1, 1},
    };
    // Below 0, so that it is no record's.
    sp_array_push(&s->rows, (sp_lsim_row){mesh, entity, .object = -1 - (int)entity.index});
    return &s->rows.items[s->rows.count - 1].mesh;
}

void sp_lsim_set_vertex(const sp_lsim_saver *s, sp_lsim_mesh *mesh, size_t index, const sp_vertex *vertex)
{
    float *out = &mesh->floats[index * sp_lsim_floats_a_vertex(s->version)];
    memcpy(out, vertex->position, sizeof vertex->position);
    memcpy(out + 3, vertex->normal, sizeof vertex->normal);
    memcpy(out + 6, vertex->uv, sizeof vertex->uv);
    if (sp_lsim_has_objects(s->version)) {
        memcpy(out + 8, vertex->tangent, 3 * sizeof(float));
    }
}

static void change_layout(sp_lsim_saver *s, sp_lsim_mesh *mesh, const char *old_version)
{
    sp_geometry geometry = sp_lsim_geometry_of(mesh, old_version);
    mesh->floats = allocate_vertices(s, mesh->vertex_count);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        sp_lsim_set_vertex(s, mesh, i, &geometry.vertices.items[i]);
    }
    sp_geometry_deinit(&geometry);
}

/// Leaves the stored name and switch as they are if they still stand for `path`. `is_used` may be NULL.
static void set_map(sp_lsim_saver *s, const char **name, uint8_t *is_used, const char *path)
{
    const char *root = sp_assets_root(sp_world_assets(s->world));
    const char *before = sp_lsim_texture_path(root, !is_used || *is_used ? *name : "", &s->arena);
    const char *kept = sp_lsim_keep_file(s, path);
    if (sp_same_name(before, sp_or_empty(path)) && sp_same_name(kept, sp_path_name(before))) {
        return;
    }
    *name = kept;
    if (is_used) {
        *is_used = *kept != '\0';
    }
}

static void add_stored(sp_lsim_saver *s, sp_entity entity, const sp_mesh *shown, const sp_lsim_piece *piece)
{
    sp_lsim_mesh mesh = *piece->mesh;
    if (strcmp(sp_lsim_tag_of(mesh.name, &s->arena), sp_node_tag(s->world, entity)) != 0) {
        mesh.name = name_of(s, entity);
    }
    if (sp_lsim_has_objects(piece->version) != sp_lsim_has_objects(s->version)) {
        change_layout(s, &mesh, piece->version);
    }
    sp_lsim_set_finish(&mesh, &(sp_lsim_finish){shown->color, shown->roughness, shown->specular, shown->metallic});
    set_map(s, &mesh.texture, &mesh.uses_texture, shown->texture);
    set_map(s, &mesh.specular_map, NULL, shown->specular_map);
    set_map(s, &mesh.normal_map, &mesh.uses_normal_map, shown->normal_map);
    const sp_lsim_record *record = sp_get(s->world, entity, &sp_lsim_record_component);
    sp_array_push(&s->rows, (sp_lsim_row){mesh, entity, true, record->object});
}

/// One section of one part of an entity's model.
typedef struct patch {
    sp_entity entity;
    const sp_mesh *shown;
    sp_asset_id id;
    const sp_model *model;
    const sp_part *part;
    const sp_section *section;
    const sp_material *material; ///< Or NULL.
    const sp_material_change *change;
} patch;

static const sp_material_change *change_for(const sp_mesh *shown, const sp_material *material)
{
    SP_EACH (const sp_material_entry, entry, &shown->materials) {
        if (material && sp_same_name(entry->key, material->name)) {
            return &entry->change;
        }
    }
    return &sp_material_unchanged;
}

/// In model space, at rest. In a skin, it turns as its strongest bone does.
static sp_vertex placed_vertex(const patch *p, uint32_t index)
{
    const sp_model *model = p->model;
    const sp_geometry *geometry = &model->geometries.items[p->part->geometry];
    sp_affine frame = model->rest.items[p->part->frame];
    if (p->part->skin != SP_NO_SKIN) {
        const sp_bone *bone =
            &model->skins.items[p->part->skin].bones.items[geometry->influences.items[index].bones[0]];
        frame = sp_affine_mul(&model->rest.items[bone->frame], &bone->inverse_bind);
    }
    sp_vertex vertex = geometry->vertices.items[index];
    sp_affine inverse = sp_affine_inverse(&frame);
    sp_vec3 own = sp_vec3_of_floats(vertex.normal);
    sp_vec3 normal = {sp_vec3_dot(sp_affine_column(&inverse, 0), own), sp_vec3_dot(sp_affine_column(&inverse, 1), own),
                      sp_vec3_dot(sp_affine_column(&inverse, 2), own)};
    sp_store_vec3(vertex.position,
                  sp_model_place_vertex(model, p->part, index, model->rest.items, model->weights.items));
    sp_store_vec3(vertex.normal, sp_vec3_normalize(normal));
    sp_store_vec3(vertex.tangent, sp_vec3_normalize(sp_affine_turn(&frame, sp_vec3_of_floats(vertex.tangent))));
    return vertex;
}

/// Adds a row with just the vertices that the section uses, and gives those.
static sp_lsim_mesh *add_shape(sp_lsim_saver *s, const patch *p, sp_vertex **vertices)
{
    const sp_geometry *geometry = &p->model->geometries.items[p->part->geometry];
    const sp_detail_level *level = &p->section->levels[0];
    const uint32_t *indices = &geometry->indices.items[level->first_index];
    uint32_t *numbers = sp_alloc(geometry->vertices.count, sizeof *numbers); // From 1.
    uint32_t used = 0;
    for (size_t i = 0; i < level->index_count; i++) {
        numbers[indices[i]] = numbers[indices[i]] > 0 ? numbers[indices[i]] : ++used;
    }
    sp_lsim_mesh *mesh = sp_lsim_add_row(s, p->entity, used, level->index_count);
    for (size_t i = 0; i < level->index_count; i++) {
        mesh->indices[i] = numbers[indices[i]] - 1;
    }
    *vertices = sp_arena_alloc(&s->arena, used * sizeof **vertices);
    for (uint32_t i = 0; i < geometry->vertices.count; i++) {
        if (numbers[i] > 0) {
            (*vertices)[numbers[i] - 1] = placed_vertex(p, i);
            sp_lsim_set_vertex(s, mesh, numbers[i] - 1, &(*vertices)[numbers[i] - 1]);
        }
    }
    free(numbers);
    return mesh;
}

static bool has_colors(const sp_vertex *vertices, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if ((vertices[i].color[0] & vertices[i].color[1] & vertices[i].color[2]) != UINT16_MAX) {
            return true;
        }
    }
    return false;
}

static double tinted(double linear, double tint)
{
    return sp_clamp(sp_linear_to_srgb(linear * sp_srgb_to_linear(tint)), 0, 1);
}

static sp_lsim_finish finish_of(const patch *p)
{
    const sp_mesh *shown = p->shown;
    const sp_material *material = p->material;
    if (!material) {
        return (sp_lsim_finish){shown->color, shown->roughness, shown->specular, shown->metallic};
    }
    sp_color own = p->change->color;
    own = (sp_color){sp_srgb_to_linear(own.r), sp_srgb_to_linear(own.g), sp_srgb_to_linear(own.b), own.a};
    if (own.a == 0) {
        const float *color = material->color;
        own = (sp_color){color[0], color[1], color[2], material->alpha_mode == SP_ALPHA_OPAQUE ? 1 : color[3]};
    }
    sp_color tint = shown->color;
    return (sp_lsim_finish){
        {tinted(own.r, tint.r), tinted(own.g, tint.g), tinted(own.b, tint.b), own.a * tint.a},
        p->change->roughness < 0 ? material->roughness : p->change->roughness,
        material->specular,
        p->change->metallic < 0 ? material->metallic : p->change->metallic,
    };
}

/// The change's image comes first, then the Mesh's, then the material's.
static const char *map_of(sp_lsim_saver *s, const patch *p, sp_map_kind kind, const char *changed, const char *own)
{
    const char *path = sp_is_empty(changed) ? own : changed;
    if (!sp_is_empty(path) || !p->material) {
        return sp_lsim_keep_file(s, path);
    }
    return sp_lsim_keep_asset(s, sp_assets_request_texture(sp_world_assets(s->world), p->id, p->material->maps[kind]));
}

static void add_patch(sp_lsim_saver *s, patch *p)
{
    p->material = p->section->material == SP_NO_MATERIAL ? NULL : &p->model->materials.items[p->section->material];
    p->change = change_for(p->shown, p->material);
    if (p->section->topology != SP_TRIANGLES) {
        sp_lsim_note_loss(s, p->entity, "lines and points");
        return;
    }
    if (p->change->hidden || p->section->levels[0].index_count == 0) {
        return;
    }
    sp_vertex *vertices = NULL;
    sp_lsim_mesh *mesh = add_shape(s, p, &vertices);
    sp_lsim_finish finish = finish_of(p);
    sp_lsim_set_finish(mesh, &finish);
    mesh->texture = map_of(s, p, SP_COLOR_MAP, p->change->texture, p->shown->texture);
    mesh->specular_map = map_of(s, p, SP_SPECULAR_MAP, NULL, p->shown->specular_map);
    mesh->normal_map = map_of(s, p, SP_NORMAL_MAP, p->change->normal_map, p->shown->normal_map);
    mesh->uses_texture = *mesh->texture != '\0';
    mesh->uses_normal_map = *mesh->normal_map != '\0';
    if (mesh->uses_texture && fmin(finish.color.r, fmin(finish.color.g, finish.color.b)) < 0.99) {
        sp_lsim_note_loss(s, p->entity, "the tint of a texture");
    }
    if (!has_colors(vertices, mesh->vertex_count)) {
        return;
    }
    if (mesh->uses_texture || mesh->uses_normal_map || *mesh->specular_map) {
        sp_lsim_note_loss(s, p->entity, "vertex colours beside a texture");
    } else {
        sp_lsim_bake_colors(s, mesh, vertices);
    }
}

static void add_model(sp_lsim_saver *s, sp_entity entity, const sp_mesh *shown)
{
    sp_assets *assets = sp_world_assets(s->world);
    patch p = {entity, shown, sp_assets_request_model(assets, shown->file_path)};
    if (sp_assets_model_is_missing(assets, p.id)) {
        sp_lsim_note_loss(s, entity, "a model that does not load");
        return;
    }
    p.model = sp_assets_model(assets, p.id);
    SP_EACH (const sp_part, part, &p.model->parts) {
        const sp_geometry *geometry = &p.model->geometries.items[part->geometry];
        for (size_t i = 0; sp_model_shows_part(p.model, part) && i < geometry->sections.count; i++) {
            p.part = part;
            p.section = &geometry->sections.items[i];
            add_patch(s, &p);
        }
    }
    if (p.model->skins.count + p.model->clips.count > 0) {
        sp_lsim_note_loss(s, entity, "a model's bones and clips");
    }
}

void sp_lsim_add_mesh(sp_lsim_saver *s, sp_entity entity, const sp_lsim_piece *piece)
{
    const sp_mesh *shown = sp_get(s->world, entity, &sp_mesh_component);
    if (!sp_is_empty(shown->file_path)) {
        add_model(s, entity, shown);
    } else if (piece->mesh) {
        add_stored(s, entity, shown, piece);
    }
}
