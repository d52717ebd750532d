#include "canvas/sprite.h"

#include "core/text.h"
#include "ecs/query.h"
#include "scene/node.h"
#include "scene/world_assets.h"

#define OFFSET .unit = "px", SP_RANGE(-SP_PLANE_LIMIT, SP_PLANE_LIMIT)
#define FRAME SP_RANGE(0, 1e9)

static const sp_field frame_item = {.kind = SP_KIND_INT, .size = sizeof(int), FRAME};

static const sp_field run_fields[] = {
    SP_LIST_FIELD(sp_frame_run, frames, "frames", .doc = "The frames, in the order shown.", .item = &frame_item),
    SP_FIELD(sp_frame_run, per_second, "fps", .doc = "Frames a second.", SP_RANGE(0, 1000)),
    SP_FIELD(sp_frame_run, loops, "loop", .doc = "If false, it holds its last frame, and SpriteFinished is sent."),
};

static const sp_frame_run run_defaults = {.per_second = 10, .loops = true};
static const sp_type run_type =
    SP_TYPE(sp_frame_run, "SpriteAnimation", run_fields, .defaults = &run_defaults, .doc = "Some frames of a sheet.");
static const sp_field run_item = SP_FIELD_AS(SP_KIND_STRUCT, sp_sprite_animation, run, NULL, .type = &run_type);

static const sp_field sprite_fields[] = {
    SP_FIELD_AS(SP_KIND_ASSET, sp_sprite, picture.path, "assetPath", .asset = SP_ASSET_IMAGE, .doc = "Its image."),
    SP_FIELD(sp_sprite, picture.offset.x, "offsetX", .doc = "From its entity to its left edge.", OFFSET),
    SP_FIELD(sp_sprite, picture.offset.y, "offsetY", .doc = "From its entity to its top edge.", OFFSET),
    SP_FIELD(sp_sprite, picture.scale.x, "scaleX", .doc = "Unless both are above 0, both count as 1.",
             SP_RANGE(-1e6, 1e6)),
    SP_FIELD(sp_sprite, picture.scale.y, "scaleY", .doc = "The same downwards.", SP_RANGE(-1e6, 1e6)),
    SP_FIELD(sp_sprite, picture.flip_x, "flipX", .doc = "Mirrors the image left to right, in place."),
    SP_FIELD(sp_sprite, picture.flip_y, "flipY", .doc = "Mirrors it top to bottom."),
    SP_FIELD(sp_sprite, picture.tint, "tint", .doc = "Multiplies its colours and alpha."),
    SP_FIELD(sp_sprite, picture.smooth, "smooth", .doc = "Blends its pixels when it is scaled or turned."),
    SP_FIELD(sp_sprite, picture.size, "size", .unit = "px", SP_RANGE(0, SP_PLANE_LIMIT),
             .doc = "Stretches it to this width or height, where that is above 0."),
    SP_FIELD(sp_sprite, picture.border, "border", .unit = "px", SP_RANGE(0, SP_MAX_IMAGE_SIDE),
             .doc = "So much of each edge of the image is not stretched by `size`."),
    SP_FIELD_AS(SP_KIND_STRUCT, sp_sprite, picture.region, "region", .type = &sp_rect_type,
                .doc = "The part of the image that is used; with no size, all of it."),
    SP_FIELD(sp_sprite, picture.columns, "columns", .doc = "Frames across the sheet.", SP_RANGE(1, SP_MAX_IMAGE_SIDE)),
    SP_FIELD(sp_sprite, picture.rows, "rows", .doc = "Frames down it.", SP_RANGE(1, SP_MAX_IMAGE_SIDE)),
    SP_FIELD(sp_sprite, picture.frame, "frame", .doc = "The one shown: from 0, along each row. It wraps round.", FRAME),
    SP_MAP_FIELD(sp_sprite, animations, "animations", .doc = "Its animations, by name.", .item = &run_item),
    SP_FIELD(sp_sprite, animation, "animation",
             .doc = "The one that plays. Naming another starts that from its beginning."),
    SP_FIELD(sp_sprite, speed, "speed", .doc = "Times the animation's own; 0 holds it.", SP_RANGE(0, 1000)),
    SP_FIELD(sp_sprite, begun, "begun", .doc = "The animation that `time` counts for.", .flags = SP_FIELD_STATE),
    SP_FIELD(sp_sprite, seconds, "time", .doc = "How far it has played; 0 starts it again.", .unit = "s",
             .flags = SP_FIELD_STATE, SP_RANGE(0, 1e12)),
    SP_FIELD(sp_sprite, finished, "finished", .doc = "One that does not loop has ended.", .flags = SP_FIELD_STATE),
};

static const sp_frame_run *find_run(const sp_sprite *sprite)
{
    SP_EACH (const sp_sprite_animation, animation, &sprite->animations) {
        if (sp_same_name(animation->key, sprite->animation)) {
            return &animation->run;
        }
    }
    return NULL;
}

static bool validate(const void *object, sp_error *err)
{
    const sp_sprite *sprite = object;
    return sp_is_empty(sprite->animation) || find_run(sprite) ||
           sp_fail(err, SP_ERR_NOT_FOUND, "\"%.60s\" is not among its animations", sprite->animation);
}

static const sp_sprite sprite_defaults = {.picture = {SP_PICTURE_VALUES}, .speed = 1};

const sp_component sp_sprite_component = {
    .type = SP_TYPE(sp_sprite, "Sprite", sprite_fields, .defaults = &sprite_defaults, .validate = validate,
                    .doc = "An image on the canvas. It is placed by, and turns about, its top left corner."),
};

static const sp_field finish_fields[] = {
    SP_FIELD(sp_sprite_finish, entity, "Entity", .doc = "Whose sprite it is."),
    SP_FIELD(sp_sprite_finish, animation, "Animation", .doc = "Its name."),
};

const sp_type sp_sprite_finished_event = SP_TYPE(sp_sprite_finish, "SpriteFinished", finish_fields,
                                                 .doc = "A sprite's animation that does not loop has ended.");

sp_rect sp_picture_source(const sp_picture *picture, const sp_image *image)
{
    sp_rect sheet = sp_rect_is_empty(picture->region) ? (sp_rect){0, 0, image->width, image->height} : picture->region;
    if (picture->columns * picture->rows == 1) {
        return sheet;
    }
    int column = picture->frame % picture->columns;
    int row = picture->frame / picture->columns % picture->rows;
    sp_vec2 size = {sheet.width / picture->columns, sheet.height / picture->rows};
    return (sp_rect){sheet.x + column * size.x, sheet.y + row * size.y, size.x, size.y};
}

sp_rect sp_picture_measure(const sp_world *world, const sp_picture *picture)
{
    sp_assets *assets = sp_world_assets(world);
    sp_asset_id image = sp_assets_request_image(assets, picture->path);
    if (image == SP_NO_ASSET) {
        return (sp_rect){picture->offset.x, picture->offset.y, 0, 0};
    }
    return sp_picture_box(picture, sp_picture_source(picture, sp_assets_image(assets, image)));
}

/// Returns whether it has just ended.
static bool play(sp_sprite *sprite, const sp_frame_run *run, double dt)
{
    double count = (double)run->frames.count;
    sprite->seconds += dt * sprite->speed;
    double step = floor(sprite->seconds * run->per_second + 1e-6); // A sum of ticks falls just short.
    bool was_finished = sprite->finished;
    sprite->finished = !run->loops && step >= count;
    sprite->picture.frame = run->frames.items[(size_t)(sprite->finished ? count - 1 : fmod(step, count))];
    return sprite->finished && !was_finished;
}

void sp_sprites_animate(sp_world *world, const sp_tick *tick)
{
    for (sp_query q = SP_QUERY(world, &sp_sprite_component); sp_query_next(&q);) {
        sp_sprite *sprite = q.items[0];
        if (!sprite->animation && !sprite->begun) {
            continue;
        }
        bool begins = !sp_same_name(sp_or_empty(sprite->animation), sp_or_empty(sprite->begun));
        if (begins) {
            free(sprite->begun);
            sprite->begun = sp_is_empty(sprite->animation) ? NULL : sp_strdup(sprite->animation);
            sprite->seconds = 0;
            sprite->finished = false;
        }
        const sp_frame_run *run = sprite->begun ? find_run(sprite) : NULL;
        if (run && run->frames.count > 0 && play(sprite, run, tick && !begins ? tick->dt : 0)) {
            sp_sprite_finish finish = {sp_node_id(world, q.entity), sprite->animation};
            sp_event_emit(world, &sp_sprite_finished_event, &finish);
        }
    }
}
