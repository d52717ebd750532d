// What a game does to any DFF that it loads, by the names of its frames.
#include "formats/renderware/models/import.h"
#include "model/check.h"
#include "model/words.h"

#include <ctype.h>

static bool ends_in(const char *name, const char *ending)
{
    size_t length = strlen(name);
    return length > strlen(ending) && sp_same_name(name + length - strlen(ending), ending);
}

bool sp_rw_names_spare(const char *name)
{
    sp_words words = sp_words_of(name);
    bool is_extra = sp_words_spell(&words, "extra") && isdigit((unsigned char)name[strlen(name) - 1]);
    return is_extra || ends_in(name, "_dam") || ends_in(name, "_vlo") || ends_in(name, "_lo") || ends_in(name, "_l1") ||
           ends_in(name, "_l2");
}

/// A clump that has nothing else shows them.
static void hide_spare_parts(sp_model *model)
{
    bool has_others[SP_MAX_MODEL_CLUMPS] = {false};
    SP_EACH (const sp_part, part, &model->parts) {
        const sp_frame *frame = &model->frames.items[part->frame];
        has_others[frame->clump] |= !sp_rw_names_spare(frame->name);
    }
    SP_EACH (sp_part, part, &model->parts) {
        const sp_frame *frame = &model->frames.items[part->frame];
        if (has_others[frame->clump] && sp_rw_names_spare(frame->name)) {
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
