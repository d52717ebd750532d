#include "edit/outlook.h"

#include "edit/browsing.h"
#include "scene/mesh.h"

void sp_document_set_outlook(sp_document *document, const sp_outlook *outlook)
{
    document->outlook = *outlook;
    document->outlook_revision++;
}

sp_view sp_document_view(sp_document *document)
{
    if (document->outlook.has_view && !document->play) {
        return document->outlook.view;
    }
    return sp_view_blend(sp_document_shown(document).world, 1);
}

void sp_document_fit_display(sp_document *document)
{
    sp_game_parts shown = sp_document_shown(document);
    const sp_project_settings *settings = &shown.project->manifest.settings;
    sp_display *display = sp_resource_modify(shown.world, &sp_display_resource);
    display->window = (sp_vec2){document->outlook.width, document->outlook.height};
    display->canvas.x = settings->virtual_width > 0 ? settings->virtual_width : display->window.x;
    display->canvas.y = settings->virtual_height > 0 ? settings->virtual_height : display->window.y;
}

bool sp_document_easel(sp_document *document, sp_game_easel *easel, sp_error *err)
{
    if (!document->host.easel(document->play ? document->play : document->game, easel, err)) {
        return false;
    }
    easel->lines->count = 0;
    return true;
}

bool sp_document_is_flat(sp_document *document)
{
    const sp_world *world = sp_document_shown(document).world;
    const sp_canvas_settings *canvas = sp_resource_get(world, &sp_canvas_resource);
    bool is_undecided = canvas->mode == SP_CANVAS_AUTO && !document->outlook.has_view &&
                        sp_count(world, &sp_mesh_component) + sp_count(world, &sp_camera_component) == 0;
    return sp_canvas_is_flat(world) || (is_undecided && document->outlook.starts_flat);
}

bool sp_document_draw(sp_document *document, const sp_game_easel *easel, sp_error *err)
{
    sp_document_catch_up(document);
    sp_document_fit_display(document);
    sp_world *world = sp_document_shown(document).world;
    sp_view view = sp_document_view(document);
    sp_canvas_settings *canvas = sp_resource_modify(world, &sp_canvas_resource);
    sp_canvas_mode mode = canvas->mode;
    canvas->mode = sp_document_is_flat(document) ? SP_CANVAS_2D : mode;
    sp_renderer_wait_for_images(easel->renderer, true);
    bool ok =
        sp_renderer_draw(easel->renderer, world, &view, 1, document->outlook.width, document->outlook.height, err);
    canvas->mode = mode;
    return ok;
}
