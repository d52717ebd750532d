#include "edit/sections.h"

#include "ecs/fields.h"
#include "scene/interiors.h"

static void set_all(sp_world *world, const sp_value *sections)
{
    SP_EACH (const sp_resource *const, each, &sp_world_registry(world)->sections) {
        const sp_resource *section = *each;
        const sp_value *fields = sp_value_find(sections, section->type.name);
        if (sp_type_is_authored(&section->type)) {
            sp_resource_reset(world, section);
            sp_section_set(world, section, fields ? fields : &SP_EMPTY_TABLE, &(sp_unknown_keys){0}, NULL);
        }
    }
}

/// The list of interiors goes with the sections, so that undo restores it.
static void take(sp_document *document, const sp_value *interiors)
{
    sp_world *world = document->world;
    sp_arena arena = {0};
    sp_value all = SP_EMPTY_TABLE;
    SP_EACH (const sp_resource *const, each, &sp_world_registry(world)->sections) {
        const sp_resource *section = *each;
        sp_value fields = sp_object_get_authored(&section->type, sp_resource_get(world, section), NULL,
                                                 sp_section_stated(world, section), &arena);
        sp_value_append(&arena, &all, section->type.name, fields);
    }
    if (interiors) {
        sp_value_append(&arena, &all, SP_INTERIORS_KEY, *interiors);
    }
    sp_value *fresh = sp_value_clone(&all);
    free(document->sections);
    document->sections = fresh;
    sp_arena_deinit(&arena);
}

void sp_sections_read(sp_document *document, const sp_value *scene)
{
    set_all(document->world, scene);
    take(document, sp_value_find(scene, SP_INTERIORS_KEY));
}

void sp_sections_take(sp_document *document)
{
    take(document, sp_value_find(document->sections, SP_INTERIORS_KEY));
}

void sp_sections_put(sp_document *document)
{
    set_all(document->world, document->sections);
    document->is_settled = false;
}
