// What a game does to any DFF that it loads, by the names of its frames.
#include "formats/renderware/models/import.h"
#include "model/words.h"

#include <ctype.h>

static bool ends_in(const char *name, const char *ending)
{
    size_t length = strlen(name);
    return length > strlen(ending) && sp_same_name(name + length - strlen(ending), ending);
}

/// Damaged, for the distance, or one of a car's optional fittings.
static bool is_spare(const char *name)
{
    sp_words words = sp_words_of(name);
    bool is_extra = sp_words_spell(&words, "extra") && isdigit((unsigned char)name[strlen(name) - 1]);
    return is_extra || ends_in(name, "_dam") || ends_in(name, "_vlo") || ends_in(name, "_lo") || ends_in(name, "_l1") ||
           ends_in(name, "_l2");
}

static void hide_spare_parts(sp_model *model)
{
    bool has_others = false;
    SP_EACH (const sp_part, part, &model->parts) {
        has_others = has_others || !is_spare(model->frames.items[part->frame].name);
    }
    for (size_t i = 0; has_others && i < model->parts.count; i++) {
        sp_part *part = &model->parts.items[i];
        if (is_spare(model->frames.items[part->frame].name)) {
            part->frame = sp_rw_add_frame(model, "Hidden", part->frame, (sp_trs){.rotation = {0, 0, 0, 1}});
        }
    }
}

void sp_dff_dress(sp_model *model)
{
    hide_spare_parts(model);
    sp_model_measure(model);
    sp_rw_dress_car(model);
    sp_rw_dress_person(model);
}
