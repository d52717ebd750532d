#include "app/reference/shell.h"

#include "app/command.h"

#include <string.h>

/// A line of running text, in which nothing can be taken for a request.
static void append_roff(sp_text *text, const char *words)
{
    for (const char *c = words; *c; c++) {
        if ((c == words || c[-1] == '\n') && (*c == '.' || *c == '\'')) {
            sp_text_append(text, "\\&");
        }
        if (*c == '\\' || *c == '-') {
            sp_text_append(text, *c == '-' ? "\\-" : "\\e");
        } else {
            sp_text_append_bytes(text, c, 1);
        }
    }
    sp_text_append(text, "\n");
}

static void append_man_section(sp_text *text, const sp_command *command)
{
    sp_text form = {0};
    sp_command_form(command, &form);
    sp_text_append(text, ".SS\n");
    append_roff(text, form.chars);
    append_roff(text, command->summary);
    if (command->details) {
        append_roff(text, command->details);
    }
    for (size_t i = 0; command->options && i < command->options->field_count; i++) {
        sp_text_clear(&form);
        sp_option_form(&command->options->fields[i], &form);
        sp_text_append(text, ".TP\n.B\n");
        append_roff(text, form.chars);
        append_roff(text, command->options->fields[i].doc);
    }
    sp_text_deinit(&form);
}

void sp_reference_man(sp_text *text)
{
    sp_text_printf(text, ".TH SPRAWL 1 \"\" \"Sprawl %s\"\n", sp_version());
    sp_text_append(text,
                   ".SH NAME\nsprawl \\- make, play and ship open-world games\n"
                   ".SH SYNOPSIS\n.B sprawl\n.RI [ COMMAND \" [\" ARGUMENTS ]]\n.br\n"
                   ".B sprawl \\-\\-help | \\-\\-version\n"
                   ".SH DESCRIPTION\nSprawl is a game engine and editor. With no command, it opens the launcher.\n"
                   "Logs go to standard error, and results to standard output.\n.SH COMMANDS\n");
    for (const sp_command *const *command = sp_commands; *command; command++) {
        append_man_section(text, *command);
    }
    sp_text_append(text, ".SH EXIT STATUS\n0 when done, 1 for bad input or a failed check, and 2 for bad usage.\n"
                         ".SH FILES\n.TP\n.I ~/.local/share/sprawl\n"
                         "Crash reports, unsaved work, players' settings, and exported games' saves and logs.\n"
                         ".TP\n.I ~/.config/sprawl\nThe editor's settings.\n"
                         ".TP\n.I ~/.cache/sprawl\nCooked models and scenes, which may be deleted.\n"
                         ".PP\nXDG_DATA_HOME, XDG_CONFIG_HOME and XDG_CACHE_HOME move these.\n"
                         ".SH EXAMPLE\nsprawl new town && sprawl play town && sprawl export town shipped\n");
}

/// The cases for a word that follows an option. With no words to offer, bash falls back on files.
static void append_bash_values(sp_text *text, const sp_command *command)
{
    for (size_t i = 0; command->options && i < command->options->field_count; i++) {
        const sp_field *field = &command->options->fields[i];
        if (!field->names) {
            continue;
        }
        sp_text_printf(text, "    '%s --%s '*) words='", command->name, field->name);
        for (const char *const *name = field->names; *name; name++) {
            sp_text_printf(text, "%s ", *name);
        }
        sp_text_append(text, "' ;;\n");
    }
}

static void append_bash_options(sp_text *text, const sp_command *command)
{
    sp_text_printf(text, "    '%s '*' -'*) words='--help", command->name);
    for (size_t i = 0; command->options && i < command->options->field_count; i++) {
        sp_text_printf(text, " --%s", command->options->fields[i].name);
    }
    sp_text_append(text, "' ;;\n");
}

void sp_reference_bash(sp_text *text)
{
    sp_text_append(text, "# Completion for bash, written by 'sprawl reference bash'.\n_sprawl() {\n    local words=\n"
                         "    case \"${COMP_WORDS[1]} $3 $2\" in\n");
    for (const sp_command *const *command = sp_commands; *command; command++) {
        append_bash_values(text, *command);
        append_bash_options(text, *command);
    }
    sp_text_append(text, "    esac\n    if [ \"$COMP_CWORD\" = 1 ] || [ \"$3\" = help ]; then\n"
                         "        words='--help --version help");
    for (const sp_command *const *command = sp_commands; *command; command++) {
        sp_text_printf(text, " %s", (*command)->name);
    }
    sp_text_append(text, "'\n    fi\n    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$2\")\n}\n"
                         "complete -o default -F _sprawl sprawl\n");
}
