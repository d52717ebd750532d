// A person made of boxes, about six heads tall.
#include "game/stand_in/rig.h"

#include "game/common/heading.h"

#define HIP_HEIGHT 0.9
#define THIGH_LENGTH 0.41
#define UPPER_ARM_LENGTH 0.27

typedef enum cloth {
    SKIN,
    LIPS,
    HAIR,
    JACKET,
    TRIM,
    TROUSERS,
    WHITE,
    DARK,
    CLOTH_COUNT,
} cloth;

typedef struct piece {
    const char *tag; ///< NULL ends a list.
    sp_vec3 centre, size;
    cloth cloth;
    bool mirrored; ///< There is another at -X.
} piece;

static const piece pelvis[] = {
    {"Pelvis", {0, 0.02, 0}, {0.344, 0.16, 0.2}, TROUSERS, false},
    {0},
};

static const piece trunk[] = {
    {"Hem", {0, 0.035, 0}, {0.355, 0.05, 0.22}, TRIM, false},
    {"Waist", {0, 0.15, 0}, {0.345, 0.2, 0.21}, JACKET, false},
    {"Chest", {0, 0.35, 0}, {0.385, 0.25, 0.235}, JACKET, false},
    {"Shirt", {0, 0.25, 0.1}, {0.085, 0.44, 0.045}, WHITE, false},
    {"Collar", {0, 0.485, -0.03}, {0.22, 0.06, 0.17}, TRIM, false},
    {"Hood", {0, 0.42, -0.13}, {0.24, 0.13, 0.06}, TRIM, false},
    {"Neck", {0, 0.51, 0.01}, {0.1, 0.08, 0.1}, SKIN, false},
    {"Head", {0, 0.665, 0.015}, {0.235, 0.25, 0.235}, SKIN, false},
    {"Nose", {0, 0.64, 0.14}, {0.036, 0.045, 0.03}, SKIN, false},
    {"Ear", {0.13, 0.655, 0.015}, {0.036, 0.06, 0.04}, SKIN, true},
    {"Eye", {0.056, 0.675, 0.131}, {0.028, 0.042, 0.01}, DARK, true},
    {"Brow", {0.058, 0.718, 0.132}, {0.056, 0.014, 0.012}, HAIR, true},
    {"Mouth", {0, 0.583, 0.13}, {0.06, 0.012, 0.01}, LIPS, false},
    {"Smile", {0.036, 0.592, 0.13}, {0.014, 0.014, 0.01}, LIPS, true},
    {"Hair", {0, 0.78, 0.003}, {0.272, 0.07, 0.28}, HAIR, false},
    {"Hair behind", {0, 0.705, -0.068}, {0.25, 0.12, 0.105}, HAIR, false},
    {"Nape", {0, 0.63, -0.07}, {0.17, 0.08, 0.085}, HAIR, false},
    {"Quiff", {0.025, 0.812, 0.07}, {0.18, 0.055, 0.19}, HAIR, false},
    {0},
};

static const piece upper_arm[] = {
    {"Sleeve", {0, -0.115, 0}, {0.11, 0.33, 0.13}, JACKET, false},
    {0},
};

static const piece forearm[] = {
    {"Sleeve", {0, -0.085, 0}, {0.098, 0.21, 0.11}, JACKET, false},
    {"Cuff", {0, -0.2, 0}, {0.104, 0.035, 0.116}, TRIM, false},
    {"Hand", {0, -0.265, 0}, {0.075, 0.105, 0.092}, SKIN, false},
    {0},
};

static const piece thigh[] = {
    {"Thigh", {0, -0.205, 0}, {0.152, 0.45, 0.175}, TROUSERS, false},
    {0},
};

static const piece shin[] = {
    {"Shin", {0, -0.185, 0}, {0.13, 0.43, 0.145}, TROUSERS, false},
    {"Shoe", {0, -0.425, 0.04}, {0.138, 0.08, 0.25}, WHITE, false},
    {"Sole", {0, -0.476, 0.043}, {0.146, 0.028, 0.266}, TRIM, false},
    {0},
};

static const sp_color skins[] = {
    {0.93, 0.72, 0.57, 1}, {0.82, 0.6, 0.44, 1}, {0.64, 0.44, 0.31, 1}, {0.52, 0.35, 0.25, 1}};
static const sp_color hairs[] = {{0.29, 0.18, 0.11, 1}, {0.2, 0.15, 0.13, 1}, {0.33, 0.17, 0.09, 1}};

static sp_entity add_bone(sp_world *world, sp_entity parent, const char *tag, sp_vec3 position, const piece *pieces,
                          const sp_color *colors)
{
    sp_entity bone = sp_rig_joint(world, parent, tag, position);
    for (const piece *p = pieces; p->tag; p++) {
        sp_paint paint = {colors[p->cloth], SP_FINISH_MATTE};
        sp_rig_box(world, bone, p->tag, p->centre, p->size, 0, paint);
        if (p->mirrored) {
            sp_rig_box(world, bone, p->tag, sp_vec3_mul(p->centre, (sp_vec3){-1, 1, 1}), p->size, 0, paint);
        }
    }
    return bone;
}

sp_figure_rig sp_figure_build(sp_world *world, sp_entity root, const sp_stand_in *colors, uint64_t variety)
{
    const sp_color wardrobe[CLOTH_COUNT] = {
        [SKIN] = skins[variety % SP_COUNT(skins)],
        [LIPS] = sp_color_shade(skins[variety % SP_COUNT(skins)], 0.55),
        [HAIR] = hairs[variety % SP_COUNT(hairs)],
        [JACKET] = colors->color,
        [TRIM] = sp_color_shade(colors->color, 0.72),
        [TROUSERS] = colors->accent_color,
        [WHITE] = {0.94, 0.93, 0.9, 1},
        [DARK] = {0.1, 0.09, 0.1, 1},
    };
    sp_figure_rig figure = {0};
    figure.hips = add_bone(world, root, "Hips", (sp_vec3){0, HIP_HEIGHT, 0}, pelvis, wardrobe);
    figure.spine = add_bone(world, figure.hips, "Spine", (sp_vec3){0, 0.06, 0}, trunk, wardrobe);
    for (int i = 0; i < 2; i++) {
        double side = i == 0 ? 1 : -1;
        sp_limb *arm = &figure.arms[i];
        sp_limb *leg = &figure.legs[i];
        arm->upper = add_bone(world, figure.spine, "Shoulder", (sp_vec3){side * 0.24, 0.41, 0}, upper_arm, wardrobe);
        arm->lower = add_bone(world, arm->upper, "Elbow", (sp_vec3){0, -UPPER_ARM_LENGTH, 0}, forearm, wardrobe);
        leg->upper = add_bone(world, figure.hips, "Hip", (sp_vec3){side * 0.093, 0, 0}, thigh, wardrobe);
        leg->lower = add_bone(world, leg->upper, "Knee", (sp_vec3){0, -THIGH_LENGTH, 0}, shin, wardrobe);
    }
    return figure;
}

/// One side's joints, in radians. Above 0, a limb swings forwards, and a knee or an elbow bends.
typedef struct side_pose {
    double hip, knee, shoulder, elbow, spread;
} side_pose;

/// `stride` grows from 0 to 1 as it starts to walk, and `haste` from there to a sprint.
static side_pose striding(double phase, double stride, double haste)
{
    double swing = sin(phase);
    double lift = pow((1 + cos(phase + 0.6)) / 2, 2); // The knee folds while the leg comes forwards.
    return (side_pose){
        .hip = stride * (swing * (0.5 + 0.4 * haste) + 0.1 + 0.2 * haste),
        .knee = stride * (0.12 + lift * (0.95 + 0.95 * haste)),
        .shoulder = -stride * (swing * (0.5 + 0.5 * haste) + 0.15 * haste),
        .elbow = 0.15 + stride * (0.4 + 1.1 * haste - 0.2 * swing),
        .spread = 0.07,
    };
}

/// Treads water at rest, and turns that into a front crawl as `crawl` grows to 1.
static side_pose swimming(double stroke, double crawl)
{
    double kick = sin(3 * stroke);
    double pull = cos(stroke); // The arm is stretched ahead at 1, and by the hip at -1.
    double recovery = fmax(-sin(stroke), 0);
    return (side_pose){
        .hip = sp_lerp(0.45 + 0.3 * sin(stroke), 0.25 * kick, crawl),
        .knee = sp_lerp(0.9 + 0.4 * cos(stroke), 0.3 + 0.2 * kick, crawl),
        .shoulder = sp_lerp(0.5, (1.5 + 1.4 * pull) * (1 - 0.7 * recovery), crawl),
        .elbow = sp_lerp(0.7, 0.2 + 0.9 * recovery, crawl),
        .spread = sp_lerp(1 + 0.25 * sin(2 * stroke), 0.1 + 1.5 * recovery, crawl),
    };
}

static side_pose blend(side_pose a, side_pose b, double t)
{
    return (side_pose){sp_lerp(a.hip, b.hip, t), sp_lerp(a.knee, b.knee, t), sp_lerp(a.shoulder, b.shoulder, t),
                       sp_lerp(a.elbow, b.elbow, t), sp_lerp(a.spread, b.spread, t)};
}

/// Arrives exactly, so that a figure at rest stops changing.
static double ease_to(double from, double to, double dt)
{
    return fabs(to - from) < 1e-3 ? to : sp_lerp(from, to, sp_ease(14, dt));
}

static void turn(sp_world *world, sp_entity joint, double pitch, double yaw, double roll)
{
    sp_rig_turn(world, joint, sp_quat_from_euler((sp_vec3){pitch, yaw, roll}));
}

static void pose_side(sp_world *world, const sp_figure_rig *figure, int side, const side_pose *pose)
{
    turn(world, figure->legs[side].upper, -pose->hip, 0, 0);
    turn(world, figure->legs[side].lower, pose->knee, 0, 0);
    turn(world, figure->arms[side].upper, -pose->shoulder, 0, side == 0 ? pose->spread : -pose->spread);
    turn(world, figure->arms[side].lower, -pose->elbow, 0, 0);
}

static void follow_state(sp_figure_rig *figure, const sp_character *character, double dt)
{
    double speed = hypot(character->velocity.x, character->velocity.z) * SP_FIGURE_HEIGHT / character->height;
    bool in_air = character->air_seconds > (character->velocity.y > 0 ? 0 : 0.15);
    figure->speed = ease_to(figure->speed, speed, dt);
    figure->airborne = ease_to(figure->airborne, in_air, dt);
    figure->swimming = ease_to(figure->swimming, character->is_swimming, dt / 2);
    figure->climbing = ease_to(figure->climbing, character->climb_seconds > 0, dt);
    if (figure->swimming > 0) {
        figure->stroke = sp_wrap_angle(figure->stroke + (3 + figure->speed) * dt);
    }
}

void sp_figure_pose(sp_world *world, sp_figure_rig *figure, const sp_character *character, double dt)
{
    static const side_pose leaping[2] = {{0.95, 1.25, -0.55, 0.6, 0.55}, {-0.25, 0.85, 0.9, 1.1, 0.45}};
    static const side_pose climbing[2] = {{1.5, 1.9, 0.9, 0.4, 0.25}, {0.3, 0.6, 0.9, 0.4, 0.25}};
    follow_state(figure, character, dt);
    double stride = fmin(figure->speed / 1.5, 1);
    double haste = sp_clamp((figure->speed - 1.5) / 6.5, 0, 1);
    double cycle_length = 1.4 + 2 * haste; // Two steps, in metres.
    figure->phase = sp_wrap_angle(figure->phase + 2 * SP_PI * figure->speed * dt / cycle_length);

    double longest_leg = 0;
    for (int i = 0; i < 2; i++) {
        side_pose pose = blend(striding(figure->phase + i * SP_PI, stride, haste), leaping[i], figure->airborne);
        pose = blend(pose, swimming(figure->stroke + i * SP_PI, stride), figure->swimming);
        pose = blend(pose, climbing[i], figure->climbing);
        pose_side(world, figure, i, &pose);
        double reach = THIGH_LENGTH * cos(pose.hip) + (HIP_HEIGHT - THIGH_LENGTH) * cos(pose.hip - pose.knee);
        longest_leg = fmax(longest_leg, reach);
    }
    // Walking keeps a foot on the ground; running leaves it between steps.
    double off_ground = fmax(figure->airborne, fmax(figure->swimming, figure->climbing));
    double hip_height = sp_lerp(longest_leg, HIP_HEIGHT, fmax(0.4 + 0.45 * haste, off_ground));

    // A swimmer lies along the surface, drawn back so that its head stays inside its capsule.
    double prone = figure->swimming * stride;
    sp_vec3 afloat = {0, SP_FLOATING_DEPTH * SP_FIGURE_HEIGHT - 0.12, -0.5};
    sp_quat lying = sp_quat_mul(sp_quat_from_axis((sp_vec3){1, 0, 0}, 1.35 * prone),
                                sp_quat_from_axis(SP_UP, -0.35 * prone * sin(figure->stroke)));
    sp_rig_move(world, figure->hips, sp_vec3_lerp((sp_vec3){0, hip_height, 0}, afloat, prone), lying);

    double walking = stride * (1 - figure->swimming);
    double lean = walking * (0.04 + 0.24 * haste) + 0.45 * figure->climbing - 0.12 * prone;
    turn(world, figure->spine, lean, walking * 0.12 * sin(figure->phase), 0);
}
