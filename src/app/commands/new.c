#include "app/command.h"

#include "app/new_project.h"
#include "core/log.h"

#include <stdio.h>

typedef struct new_options {
    int template;
    uint64_t seed;
    int size;
    char *osm;
    bool plain;
} new_options;

static const sp_field option_fields[] = {
    SP_FIELD_AS(SP_KIND_ENUM, new_options, template, "template", .names = sp_template_names,
                .doc = "A city with a player and cars, which is the default; bare ground; or a small 2D game."),
    SP_FIELD_AS(SP_KIND_BITS, new_options, seed, "seed", .doc = "Which city; the same N always gives the same one."),
    SP_FIELD(new_options, size, "size", .doc = "How many metres across it is; 2000 by default.",
             SP_RANGE(SP_SMALLEST_CITY, SP_LARGEST_CITY)),
    SP_FIELD(new_options, osm, "osm", .doc = "Makes the city from an OpenStreetMap extract.", .unit = "FILE"),
    SP_FIELD(new_options, plain, "plain", .doc = "Leaves the demo game out of the city."),
};

static const new_options option_defaults = {.seed = 1, .size = SP_USUAL_CITY};
static const sp_type options_type = SP_TYPE(new_options, "new", option_fields, .defaults = &option_defaults);

static void print_tally(const sp_map_tally *tally)
{
    const struct {
        const char *what;
        sp_map_counts counts;
    } rows[] = {
        {"drivable ways", tally->streets},
        {"one-way ways", tally->one_ways},
        {"bridges", tally->bridges},
        {"building ways", tally->buildings},
        {"building relations", tally->building_relations},
        {"traffic signals", tally->signals},
    };
    for (size_t i = 0; i < SP_COUNT(rows); i++) {
        printf("%6d of %d %s\n", rows[i].counts.built, rows[i].counts.found, rows[i].what);
    }
    printf("The rest lie outside the map, under ground or under a road, or are signals at no junction.\n");
}

static sp_exit run(const sp_arguments *arguments)
{
    const new_options *options = arguments->options;
    const char *root = arguments->operands[0];
    sp_error err;
    if (options->osm && (options->template != 0 || !options->osm[0])) {
        sp_log_error("CLI", "--osm takes a file, and goes only with the city template");
        return SP_EXIT_USAGE;
    }
    if (options->plain && options->template != 0) {
        sp_log_error("CLI", "--plain goes only with the city template");
        return SP_EXIT_USAGE;
    }
    if (options->osm && options->size != SP_USUAL_CITY) {
        sp_log_error("CLI", "--size does not go with --osm: a town is as large as its map");
        return SP_EXIT_USAGE;
    }
    sp_map_tally tally = {0};
    sp_city_desc city = {options->seed, options->size, options->osm, sp_command_show_progress, &tally};
    bool ok = options->plain ? sp_project_make_plain_city(root, &city, &err)
                             : sp_project_make(root, options->template, &city, &err);
    if (!ok) {
        return sp_command_fail(&err);
    }
    if (options->osm) {
        print_tally(&tally);
    }
    printf("Made the project %s; 'sprawl play' runs it, and 'sprawl edit' opens it.\n", root);
    return SP_EXIT_DONE;
}

const sp_command sp_new_command = {
    .name = "new",
    .summary = "Makes a project.",
    .details = "DIR must be new or empty.",
    .operands = {"DIR"},
    .options = &options_type,
    .run = run,
};
