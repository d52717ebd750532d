/// The steps that can be undone, for the files of edit/ alone.
#pragma once

#include "edit/command.h"
#include "scene/record.h"

typedef enum sp_moment {
    SP_BEFORE,
    SP_AFTER,
} sp_moment;

typedef struct sp_change {
    sp_record records[2]; ///< This and the pairs below are by sp_moment.
} sp_change;

typedef struct sp_step {
    char *title;
    uint64_t serial; ///< Names the scene as it is afterwards, so a step that changes only files repeats the last.
    uint64_t gesture;
    sp_id interior; ///< The stage that it was taken on.
    SP_ARRAY(sp_change) changes;
    sp_map change_by_id;
    sp_value *sections[2]; ///< NULL if they were not touched.
    sp_ids selections[2];
    SP_ARRAY(sp_effect) effects;
} sp_step;

void sp_step_destroy(sp_step *step);

/// Whether it changes anything but the selection.
bool sp_step_has_changes(const sp_step *step);

/// Makes `earlier` cover `later` too, and destroys that.
void sp_step_absorb(sp_step *earlier, sp_step *later);

/// Puts the document as it was at that moment. It fails, changing nothing, only if an effect does.
bool sp_step_restore(sp_document *document, const sp_step *step, sp_moment moment, sp_error *err);

/// The notice borrows the ids that it appends to the list.
sp_notice sp_step_notice(const sp_step *step, sp_ids *ids);

/// Takes the step over, in place of all that could have been redone.
void sp_history_add(sp_document *document, sp_step *step);

void sp_history_clear(sp_document *document);

extern const sp_edit_command *const sp_history_commands[];
