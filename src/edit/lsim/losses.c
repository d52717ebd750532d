// Telling what an .lsim file has no place for.
#include "edit/lsim/saver.h"

#include "core/path.h"
#include "scene/lsim/open.h"
#include "scene/scene_file.h"

#include <string.h>

/// What is written of each component; of one with no list here, everything.
static const struct {
    const char *component;
    const char *fields[12];
} held[] = {
    {"Mesh",
     {"FilePath", "Color", "Texture", "SpecularMap", "NormalMap", "Roughness", "Specular", "Metallic", "Materials"}},
    {"PointLight", {"Color", "Intensity", "Radius", "Offset"}},
    {"SpotLight", {"Color", "Intensity", "Radius", "Offset", "Angle", "Softness"}},
    {"Transform"},
    {"Terrain"},
    {"LsimRecord"},
    {"FlyCamera"}, // Opening makes one.
};

void sp_lsim_note_loss(sp_lsim_saver *s, sp_entity entity, const char *what)
{
    SP_EACH (sp_lsim_loss, loss, &s->losses) {
        if (strcmp(loss->what, what) == 0) {
            loss->count += !sp_entity_equal(loss->last, entity);
            loss->last = entity;
            return;
        }
    }
    const char *tag = sp_entity_is_null(entity) ? NULL : sp_node_tag(s->world, entity);
    sp_array_push(&s->losses, (sp_lsim_loss){sp_arena_strdup(&s->arena, what), tag, 1, entity});
}

static bool is_among(const char *name, const char *const *names)
{
    while (*names && !sp_same_name(name, *names)) {
        names++;
    }
    return *names != NULL;
}

static bool is_lsim_pipeline(const sp_value *field)
{
    return sp_same_name(field->key, "Pipeline") && is_among(field->text, (const char *[]){"", "lsim", "lsim11", NULL});
}

static void note_component(sp_lsim_saver *s, sp_entity entity, const sp_value *component)
{
    size_t row = 0;
    while (row < SP_COUNT(held) && !sp_same_name(held[row].component, component->key)) {
        row++;
    }
    if (row == SP_COUNT(held)) {
        sp_lsim_note_loss(s, entity, component->key);
        return;
    }
    for (uint32_t i = 0; held[row].fields[0] && i < component->count; i++) {
        const sp_value *field = &component->items[i];
        if (!is_among(field->key, held[row].fields) && !(field->kind == SP_VALUE_TEXT && is_lsim_pipeline(field))) {
            char *name = sp_format("%s.%s", component->key, field->key);
            sp_lsim_note_loss(s, entity, name);
            free(name);
        }
    }
}

void sp_lsim_note_entity_losses(sp_lsim_saver *s, sp_entity entity)
{
    sp_arena arena = {0};
    sp_value values = sp_scene_entity_to_value(s->world, entity, SP_SCENE_AUTHORED, &arena);
    bool is_bare = true;
    for (uint32_t i = 0; i < values.count; i++) {
        if (values.items[i].kind == SP_VALUE_TABLE) {
            note_component(s, entity, &values.items[i]);
            is_bare = is_bare && sp_same_name(values.items[i].key, "Transform");
        }
    }
    if (is_bare) {
        sp_lsim_note_loss(s, entity, "an entity that only groups others");
    }
    sp_arena_deinit(&arena);
}

void sp_lsim_note_scene_losses(sp_lsim_saver *s)
{
    sp_value scene = sp_scene_part_to_value(s->world, &(sp_entities){0}, SP_SCENE_AUTHORED, &s->arena);
    sp_value sky = sp_lsim_sky(&s->arena);
    for (uint32_t i = 0; i < scene.count; i++) {
        const sp_value *section = &scene.items[i];
        bool is_background = sp_same_name(section->key, "skybox") && sp_value_equal(section, &sky);
        if (!is_background && !is_among(section->key, (const char *[]){"version", "entities", "lsim", NULL})) {
            char *name = sp_format("the section %s", section->key);
            sp_lsim_note_loss(s, SP_NO_ENTITY, name);
            free(name);
        }
    }
    if (s->rows.count > 0 && s->lights.count == 0 && !sp_value_find(&scene, "lsim")) {
        sp_lsim_note_loss(s, SP_NO_ENTITY, "the sun, and with no PointLight the scene will be dark");
    }
}

void sp_lsim_report_losses(const sp_lsim_saver *s, const char *path, sp_problems *losses)
{
    SP_EACH (const sp_lsim_loss, loss, &s->losses) {
        sp_text where = {0};
        if (!sp_is_empty(loss->tag)) {
            sp_text_printf(&where, " (on \"%s\"", loss->tag);
            if (loss->count > 1) {
                sp_text_printf(&where, " and %zu more", loss->count - 1);
            }
            sp_text_append(&where, ")");
        }
        sp_problems_warn(losses, "%s cannot hold %s%s", sp_path_name(path), loss->what, sp_or_empty(where.chars));
        sp_text_deinit(&where);
    }
}
