#include "app/command.h"

#include "app/edit_host.h"
#include "app/new_project.h"
#include "core/crash.h"
#include "editor/launch.h"
#include "platform/interrupt.h"

typedef struct edit_options {
    char *size;
    int quality;
    bool one_frame;
} edit_options;

static const sp_field option_fields[] = {
    SP_FIELD(edit_options, size, "size", .unit = "WxH", .doc = "Of the window, in place of the one that it last had."),
    SP_FIELD_AS(SP_KIND_ENUM, edit_options, quality, "quality", .names = sp_quality_names,
                .doc = "Of the viewport's picture."),
    SP_FIELD(edit_options, one_frame, "one-frame", .doc = "Shows the first frame and ends, to time the start."),
};

static bool validate(const void *object, sp_error *err)
{
    const char *size = ((const edit_options *)object)->size;
    return !size || sp_option_size(size, &(int){0}, &(int){0}, err);
}

static const sp_type options_type = SP_TYPE(edit_options, "edit", option_fields, .validate = validate);

static bool make_project(const char *folder, int template, bool is_plain, uint64_t seed, sp_error *err)
{
    const sp_city_desc city = {.seed = seed, .size = SP_USUAL_CITY};
    return is_plain ? sp_project_make_plain_city(folder, &city, err) : sp_project_make(folder, template, &city, err);
}

static sp_exit run(const sp_arguments *arguments)
{
    const edit_options *options = arguments->options;
    sp_host host = {.quality = (sp_quality)options->quality, .plays_sound = true};
    sp_editor_desc desc = {sp_host_table(&host),           &host.window,
                           arguments->operands[0],         .shows_one_frame = options->one_frame,
                           .templates = sp_template_names, .make_project = make_project};
    if (options->size) {
        sp_option_size(options->size, &desc.width, &desc.height, NULL);
    }
    sp_error err;
    sp_crash_allow_notice();
    sp_interrupt_watch_begin();
    bool ok = sp_editor_launch(&desc, &err);
    sp_host_deinit(&host);
    sp_interrupt_watch_end();
    return ok ? SP_EXIT_DONE : sp_command_fail(&err);
}

const sp_command sp_edit_subcommand = {
    .name = "edit",
    .summary = "Opens the editor.",
    .details =
        "PATH is a project's folder or a scene file. With none, the launcher shows, as it does for 'sprawl' alone.",
    .operands = {"[PATH]"},
    .options = &options_type,
    .run = run,
};
