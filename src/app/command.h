/// The subcommands of `sprawl`. Each describes its options with a field table, which parses them, checks them and
/// writes the help. A text field's unit names its value there: "F.png". Names such as that, PATH and DIR also
/// mark what is a path, and so is converted from the system's form.
#pragma once

#include "core/text.h"
#include "reflect/type.h"

typedef enum sp_exit {
    SP_EXIT_DONE = 0,
    SP_EXIT_FAILED = 1, ///< Bad input or a failed check.
    SP_EXIT_USAGE = 2,
} sp_exit;

enum {
    SP_MAX_OPERANDS = 3,
};

typedef struct sp_arguments {
    const char *operands[SP_MAX_OPERANDS]; ///< NULL where an optional one was left out.
    const void *options;
    uint64_t given; ///< Which options were, as an sp_field_mask.
} sp_arguments;

typedef struct sp_command {
    const char *name;
    const char *summary;
    const char *details;                   ///< More for --help; or NULL.
    const char *operands[SP_MAX_OPERANDS]; ///< Their names; an optional one is in square brackets.
    const sp_type *options;                ///< Or NULL.
    sp_exit (*run)(const sp_arguments *arguments);
    bool is_program; ///< It is a program of that name, and no subcommand.
} sp_command;

/// Those of `sprawl`, ending in NULL.
extern const sp_command *const sp_commands[];

/// Each appends how it is typed: "sprawl play PATH [OPTIONS]", "--size WxH".
void sp_command_form(const sp_command *command, sp_text *form);
void sp_option_form(const sp_field *option, sp_text *form);

/// Parses the words after the command's name, and runs it or prints its help.
sp_exit sp_command_run(const sp_command *command, int count, char **words);

/// Whether the user gave one of a command's options.
bool sp_option_given(const sp_arguments *arguments, const sp_type *options, const char *name);

/// Reads one such as 1280x720.
bool sp_option_size(const char *text, int *width, int *height, sp_error *err);

/// Logs the error, and gives the status to return.
sp_exit sp_command_fail(const sp_error *err);

/// A line on standard error. `done` is from 0 to 1.
void sp_command_show_progress(const char *step, double done);

/// Storming's editor starts its engine with options alone, among which is --editor or --shm.
bool sp_is_storming_launch(int count, char **words);
sp_exit sp_serve_storming(int count, char **words);

extern const sp_command sp_new_command;
extern const sp_command sp_edit_subcommand;
extern const sp_command sp_play_command;
extern const sp_command sp_add_command;
extern const sp_command sp_test_command;
extern const sp_command sp_reference_command;
extern const sp_command sp_check_command;
extern const sp_command sp_info_command;
extern const sp_command sp_import_command;
extern const sp_command sp_convert_command;
extern const sp_command sp_merge_command;
extern const sp_command sp_serve_command;
extern const sp_command sp_export_command;
extern const sp_command sp_bench_command;
