#include "formats/storming/storming.h"

#include "reflect/patch.h"

static void rename_key(sp_value *table, const char *from, const char *to)
{
    sp_value *found = sp_value_find(table, from);
    if (found) {
        found->key = to;
    }
}

sp_value sp_storming_project_read(const sp_value *file, sp_arena *arena)
{
    if (file->kind != SP_VALUE_TABLE) {
        return *file;
    }
    sp_value manifest = sp_value_without(arena, file, "version");
    manifest = sp_value_without(arena, &manifest, "template");
    rename_key(&manifest, "main_scene", "mainScene");
    if (!sp_value_find(&manifest, "mainScene")) {
        sp_value_append(arena, &manifest, "mainScene", sp_value_text("scenes/main" SP_STORMING_SCENE));
    }
    return manifest;
}

sp_value sp_storming_project_write(const sp_value *manifest, sp_arena *arena)
{
    const sp_value *name = sp_value_find(manifest, "name");
    const sp_value *scene = sp_value_find(manifest, "mainScene");
    sp_value file = SP_EMPTY_TABLE;
    sp_value_append(arena, &file, "name", name ? *name : sp_value_text(""));
    sp_value_append(arena, &file, "version", sp_value_text("1.0.0"));
    sp_value_append(arena, &file, "template", sp_value_text("Empty 2D"));
    sp_value_append(arena, &file, "main_scene", scene ? *scene : sp_value_text("scenes/main.json"));
    sp_value rest = sp_value_without(arena, manifest, "mainScene");
    sp_value_merge(arena, &file, &rest);
    return file;
}
