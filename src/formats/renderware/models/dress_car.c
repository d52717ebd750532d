// A car's file has one wheel or none, and marks its paint and lamps with garish colours. This gives it the wheels,
// materials and seats that a Vehicle looks for. X is to its right, and Y ahead.
#include "core/memory.h"
#include "formats/models/assemble.h"
#include "formats/models/prepare.h"
#include "formats/renderware/models/import.h"
#include "model/color.h"

static const double usual_wheel_radius = 0.35;

/// The file's seat is at a person's hips, and ours is this far below them.
static const double hip_height = 0.2;

static const sp_lanes half_turn_about_z = {0, 0, 1, 0};

/// Those on the right are first, since the file's one wheel is usually there.
static const char *const dummies[] = {"wheel_rf_dummy", "wheel_rm_dummy", "wheel_rb_dummy",
                                      "wheel_lf_dummy", "wheel_lm_dummy", "wheel_lb_dummy"};

static const struct {
    uint8_t mark[3];
    const char *name;
    float color[3], emissive[3];
} marks[] = {
    {{60, 255, 0}, "Paint", {0.35F, 0.04F, 0.03F}},
    {{255, 0, 175}, "Trim", {0.7F, 0.7F, 0.7F}},
    {{255, 175, 0}, "HeadLamp", {1, 1, 1}, {1, 0.95F, 0.8F}},
    {{0, 255, 200}, "HeadLamp", {1, 1, 1}, {1, 0.95F, 0.8F}},
    {{185, 255, 0}, "BrakeLamp", {1, 1, 1}, {0.8F, 0.02F, 0.01F}},
    {{255, 60, 0}, "BrakeLamp", {1, 1, 1}, {0.8F, 0.02F, 0.01F}},
};

static bool is_on_left(const sp_model *model, int frame)
{
    return sp_affine_origin(&model->rest.items[frame]).x < 0;
}

/// A part that shows, at or under the frame; NULL if there is none.
static const sp_part *part_under(const sp_model *model, size_t part_count, int frame)
{
    for (const sp_part *part = model->parts.items; frame > 0 && part < model->parts.items + part_count; part++) {
        if (sp_model_frame_is_under(model, part->frame, frame) && sp_model_shows_part(model, part)) {
            return part;
        }
    }
    return NULL;
}

typedef struct wheel {
    int geometry;
    sp_trs rest; ///< From a dummy.
    bool is_left;
} wheel;

static wheel find_wheel(sp_model *model)
{
    for (size_t i = 0; i < SP_COUNT(dummies); i++) {
        int dummy = sp_model_find_frame(model, dummies[i]);
        const sp_part *part = part_under(model, model->parts.count, dummy);
        if (part) {
            sp_affine to_dummy = sp_affine_inverse(&model->rest.items[dummy]);
            sp_affine local = sp_affine_mul(&to_dummy, &model->rest.items[part->frame]);
            return (wheel){part->geometry, sp_trs_of_affine(&local), is_on_left(model, dummy)};
        }
    }
    int geometry = sp_rw_add_plain_wheel(model, usual_wheel_radius);
    sp_geometry_prepare(&model->geometries.items[geometry], NULL);
    return (wheel){geometry, SP_TRS_IDENTITY, false};
}

static void add_wheels(sp_model *model)
{
    wheel usual = find_wheel(model);
    size_t own_parts = model->parts.count;
    for (size_t i = 0; i < SP_COUNT(dummies); i++) {
        int dummy = sp_model_find_frame(model, dummies[i]);
        if (dummy == SP_NO_FRAME || part_under(model, own_parts, dummy)) {
            continue;
        }
        sp_trs side = SP_TRS_IDENTITY;
        side.rotation = is_on_left(model, dummy) != usual.is_left ? half_turn_about_z : side.rotation;
        int hub = sp_rw_add_frame(model, "hub", dummy, side);
        sp_model_add_part(model, sp_rw_add_frame(model, "wheel", hub, usual.rest), usual.geometry, SP_NO_SKIN);
    }
}

/// The file has those on the right. A seat is in the engine's axes, and faces its own +Z.
static void add_seats(sp_model *model, const char *name, int first)
{
    int right = sp_model_find_frame(model, name);
    for (int side = 0; right != SP_NO_FRAME && side < 2; side++) {
        sp_vec3 hips = sp_affine_origin(&model->rest.items[right]);
        sp_trs seat = SP_TRS_IDENTITY;
        seat.translation = sp_lanes_of_vec3((sp_vec3){fabs(hips.x) * (2 * side - 1), -hips.z, hips.y - hip_height});
        seat.rotation = (sp_lanes){0, 0.70710678F, 0.70710678F, 0};
        char *seat_name = sp_format("Seat.%d", first + side);
        sp_rw_add_frame(model, seat_name, 0, seat);
        free(seat_name);
    }
}

static bool has_color(const sp_material *material, const uint8_t mark[3])
{
    bool is_same = true;
    for (int i = 0; i < 3; i++) {
        is_same = is_same && lround(sp_linear_to_srgb(material->color[i]) * UINT8_MAX) == mark[i];
    }
    return is_same;
}

static void name_materials(sp_model *model)
{
    SP_EACH (sp_material, material, &model->materials) {
        size_t i = 0;
        while (i < SP_COUNT(marks) && !has_color(material, marks[i].mark)) {
            i++;
        }
        if (i < SP_COUNT(marks)) {
            free(material->name);
            material->name = sp_strdup(marks[i].name);
            memcpy(material->color, marks[i].color, sizeof marks[i].color);
            memcpy(material->emissive, marks[i].emissive, sizeof marks[i].emissive);
            material->vertex_lighting.modulates = true;
        }
    }
}

/// A Vehicle switches only one material of each name.
static void share_lamps(sp_model *model)
{
    SP_EACH (sp_geometry, geometry, &model->geometries) {
        SP_EACH (sp_section, section, &geometry->sections) {
            const sp_material *own = section->material >= 0 ? &model->materials.items[section->material] : NULL;
            for (int i = 0; own && own->emissive[0] > 0 && i < section->material; i++) {
                section->material = strcmp(model->materials.items[i].name, own->name) == 0 ? i : section->material;
            }
        }
    }
}

void sp_rw_dress_car(sp_model *model)
{
    if (sp_model_find_frame(model, "wheel_rf_dummy") == SP_NO_FRAME ||
        sp_model_find_frame(model, "wheel_lb_dummy") == SP_NO_FRAME) {
        return;
    }
    name_materials(model);
    share_lamps(model);
    add_seats(model, "ped_frontseat", 0);
    add_seats(model, "ped_backseat", 2);
    add_wheels(model);
    // To face +Z, since a collider is not turned as a vehicle's model is.
    sp_trs *first = &model->frames.items[0].rest;
    first->rotation = sp_lanes_of_quat(sp_quat_mul(sp_quat_from_axis(SP_UP, SP_PI), sp_quat_of_lanes(first->rotation)));
    sp_model_measure(model);
}
