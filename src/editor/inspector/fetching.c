// Filling an asset's field with a file from outside the project, which is copied in.
#include "editor/inspector/form.h"

#include "asset/kinds.h"
#include "core/path.h"
#include "editor/files/dialog.h"

#include <string.h>

static bool is_model(const char *path)
{
    return sp_asset_fits(SP_ASSET_MODEL, path);
}

static bool is_image(const char *path)
{
    return sp_asset_fits(SP_ASSET_IMAGE, path);
}

static bool is_font(const char *path)
{
    return sp_asset_fits(SP_ASSET_FONT, path);
}

static bool is_sound(const char *path)
{
    return sp_asset_fits(SP_ASSET_SOUND, path);
}

static bool (*const filters[SP_ASSET_KIND_COUNT])(const char *path) = {
    [SP_ASSET_MODEL] = is_model,
    [SP_ASSET_IMAGE] = is_image,
    [SP_ASSET_FONT] = is_font,
    [SP_ASSET_SOUND] = is_sound,
};

static void replace(char **text, char *fresh)
{
    free(*text);
    *text = fresh;
}

static void import(sp_editor *editor, void *state, const char *path)
{
    sp_fetching *fetching = state;
    replace(&fetching->last_folder, sp_path_parent(path));
    sp_value result;
    if (!sp_asset_fits(fetching->kind, path)) {
        sp_editor_say(editor, SP_TONE_ERROR, "%s: %s cannot take a file of that kind", path, fetching->field_path);
    } else if (sp_editor_run(editor, "asset.import", SP_TABLE(&editor->arena, {"file", sp_value_text(path)}),
                             &result)) {
        replace(&fetching->imported, sp_strdup(sp_value_find(&result, "path")->text));
    }
}

void sp_form_offer_fetching(const sp_form *form, const sp_form_part *part)
{
    sp_fetching *fetching = &form->memory->fetching;
    sp_asset_kind kind = part->field->asset;
    if (filters[kind] && sp_chooser_offer(&form->memory->chooser, "Import a File...", NULL)) {
        fetching->kind = kind;
        replace(&fetching->field_path, sp_strdup(part->path));
        replace(&fetching->imported, NULL);
        sp_file_dialog_open(form->editor,
                            &(sp_file_dialog_desc){SP_DIALOG_OPEN, "Import a File", "Import", fetching->last_folder,
                                                   .accepts = filters[kind], .chosen = import, .state = fetching});
    }
}

void sp_form_take_fetched(const sp_form *form, const sp_form_part *part)
{
    sp_fetching *fetching = &form->memory->fetching;
    if (fetching->imported && strcmp(fetching->field_path, part->path) == 0) {
        sp_form_set(form, part, sp_value_text(fetching->imported));
        replace(&fetching->imported, NULL);
    }
}

void sp_fetching_deinit(sp_fetching *fetching)
{
    free(fetching->field_path);
    free(fetching->imported);
    free(fetching->last_folder);
}
