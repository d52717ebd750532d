#include "editor/files/question.h"

static const double button_width = 116;

int sp_question(const char *title, const char *text, const char *const *answers)
{
    if (!sp_gui_has_popup()) {
        sp_gui_open_popup(title);
    }
    if (!sp_gui_begin_dialog(title, (sp_vec2){440, 0})) {
        return SP_NO_ANSWER_YET;
    }
    sp_gui_paragraph(SP_TONE_TEXT, text);
    sp_gui_space((sp_vec2){0, 6});
    int count = 0;
    while (answers[count]) {
        count++;
    }
    int answer = sp_gui_key_pressed("Escape") ? count - 1 : sp_gui_shortcut("Return", false) ? 0 : SP_NO_ANSWER_YET;
    answer = sp_gui_popup_is_new() ? SP_NO_ANSWER_YET : answer; // That key was meant for something else.
    sp_gui_space((sp_vec2){fmax(sp_gui_room().x - count * (button_width + 6), 0), 0});
    for (int i = count - 1; i >= 0; i--) {
        sp_gui_same_line();
        answer = sp_gui_button(answers[i], i == 0 ? SP_BUTTON_PRIMARY : SP_BUTTON_PLAIN, button_width) ? i : answer;
    }
    if (answer != SP_NO_ANSWER_YET) {
        sp_gui_close_popup();
    }
    sp_gui_end_popup();
    return answer;
}
