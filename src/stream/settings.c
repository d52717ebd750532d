#include "stream/stream.h"

const sp_component sp_streamed_component = {
    .type = {.name = "Streamed",
             .doc = "On a root: it and its descendants belong to the cell that holds its position, and are loaded only "
                    "while that is near."},
};

static const sp_field settings_fields[] = {
    SP_FIELD(sp_stream_settings, cell_size, "CellSize", .unit = "m", SP_RANGE(16, 100000),
             .doc = "The side of a cell. Change it in the editor, which cuts the cells afresh when it saves."),
    SP_FIELD(sp_stream_settings, load_distance, "LoadDistance", .unit = "m", SP_RANGE(0, 100000),
             .doc = "Cells this near to the view, or to where it is heading, are loaded."),
    SP_FIELD(sp_stream_settings, wake_distance, "WakeDistance", .unit = "m", SP_RANGE(20, 100000),
             .doc = "Further off than this, the cells' moving bodies stand still and touch nothing."),
    SP_FIELD(sp_stream_settings, skyline_distance, "SkylineDistance", .unit = "m", SP_RANGE(0, 100000),
             .doc = "Out to here, a cell that is not loaded shows as one simple mesh."),
    SP_FIELD(sp_stream_settings, overhang, "Overhang", .unit = "m", SP_RANGE(0, 1000),
             .doc = "How far a cell's colliders may reach beyond it. A body this near has the cell loaded at once."),
    SP_FIELD(sp_stream_settings, memory_budget_mb, "MemoryBudget", .unit = "MB", SP_RANGE(1, 1000000),
             .doc = "The furthest cells are left out to keep under this, but never one that a body needs."),
    SP_FIELD(sp_stream_settings, interval, "Interval", .unit = "s", SP_RANGE(0, 10),
             .doc = "How often cells and the levels of Streaming components are chosen."),
    SP_FIELD(
        sp_stream_settings, model_time, "ModelTime", .unit = "s", SP_RANGE(0, 60),
        .doc = "How long a cell's models have to load before its entities come. The game waits for any that is late."),
};

static const sp_stream_settings settings_defaults = {
    .cell_size = 250,
    .load_distance = 400,
    .wake_distance = 120,
    .skyline_distance = 3000,
    .overhang = 100,
    .memory_budget_mb = 512,
    .interval = 0.1,
    .model_time = 0.33,
};

const sp_resource sp_stream_settings_resource = {
    .type = SP_TYPE(sp_stream_settings, "streaming", settings_fields, .defaults = &settings_defaults,
                    .doc = "How much of a large world is loaded."),
};
