#include "game/flip/flip.h"

#include "canvas/drawing.h"
#include "canvas/stance.h"
#include "canvas/typesetting.h"
#include "physics/flat/collider.h"
#include "scene/node.h"
#include "scene/transform.h"

/// In an entity's own pixels: the line that it is mirrored about, and the point that it turns about.
typedef struct footprint {
    double axis;
    sp_vec2 pivot;
} footprint;

static double middle(sp_rect box)
{
    return box.x + box.width / 2;
}

static footprint footprint_of(const sp_world *world, sp_entity entity)
{
    const sp_collider_2d *collider = sp_get(world, entity, &sp_collider_2d_component);
    const sp_shape_2d *shape = sp_get(world, entity, &sp_shape_2d_component);
    const sp_sprite *sprite = sp_get(world, entity, &sp_sprite_component);
    const sp_text_2d *text = sp_get(world, entity, &sp_text_2d_component);
    footprint found = {0};
    if (shape && sp_shape_2d_box(shape).width > 0) {
        found = (footprint){middle(sp_shape_2d_box(shape)), sp_shape_2d_pivot(shape)};
    } else if (sprite) {
        found = (footprint){middle(sp_picture_measure(world, &sprite->picture)), sprite->picture.offset};
    } else if (text) {
        found.axis = middle(sp_text_lay_out(world, text)->box);
    }
    if (collider && collider->size.x > 0) {
        found.axis = collider->offset.x + collider->size.x / 2;
    }
    return found;
}

/// Takes each point of the world to its mirror image about the entity's axis.
static sp_mapping mirror_of(const sp_world *world, sp_entity entity, footprint print)
{
    sp_stance stance = sp_stance_now(world, entity);
    sp_mapping to_world = sp_stance_about(&stance, print.pivot);
    sp_mapping from_world = sp_mapping_inverse(&to_world);
    sp_mapping mirror = sp_mapping_combine(&(sp_mapping){{-1, 0}, {0, 1}, {2 * print.axis, 0}}, &from_world);
    return sp_mapping_combine(&to_world, &mirror);
}

static void toggle_flips(sp_world *world, sp_entity entity)
{
    sp_sprite *sprite = sp_modify(world, entity, &sp_sprite_component);
    sp_shape_2d *shape = sp_modify(world, entity, &sp_shape_2d_component);
    if (sprite) {
        sprite->picture.flip_x = !sprite->picture.flip_x;
    }
    if (shape) {
        shape->flip_x = !shape->flip_x;
    }
}

typedef struct move {
    sp_entity entity;
    sp_vec2 pivot;
    sp_vec2 destination; ///< Of that pivot, in the world.
} move;

/// The pivot goes to the mirror image of the point across from it.
static move plan_move(const sp_world *world, sp_entity entity, const sp_mapping *mirror)
{
    footprint print = footprint_of(world, entity);
    sp_stance stance = sp_stance_now(world, entity);
    sp_mapping to_world = sp_stance_about(&stance, print.pivot);
    sp_vec2 across = sp_mapping_apply(&to_world, (sp_vec2){2 * print.axis - print.pivot.x, print.pivot.y});
    return (move){entity, print.pivot, sp_mapping_apply(mirror, across)};
}

static void make_move(sp_world *world, const move *m)
{
    sp_transform *transform = sp_modify(world, m->entity, &sp_transform_component);
    transform->local.rotation.z = 0 - transform->local.rotation.z;
    transform->typed_rotation_deg.z = 0 - transform->typed_rotation_deg.z;
    sp_stance stance = sp_stance_now(world, m->entity);
    sp_vec2 place = sp_vec2_sub(m->destination, sp_mapping_turn(&stance.upright, m->pivot));
    sp_vec3 position = {place.x, place.y, sp_transform_world_position(world, m->entity).z};
    sp_transform_set_world_position(world, m->entity, sp_vec3_limit(position, SP_WORLD_LIMIT));
    sp_placement_jump(world, m->entity);
    toggle_flips(world, m->entity);
}

bool sp_component_flip_x(sp_world *world, sp_entity entity, sp_error *err)
{
    if (!sp_has(world, entity, &sp_transform_component)) {
        return sp_fail(err, SP_ERR_NOT_FOUND, "the entity is gone");
    }
    sp_mapping mirror = mirror_of(world, entity, footprint_of(world, entity));
    SP_ARRAY(move) moves = {0};
    sp_entity below = sp_mapping_area(&mirror) != 0 ? sp_node_next(world, entity, entity) : SP_NO_ENTITY;
    for (; !sp_entity_is_null(below); below = sp_node_next(world, entity, below)) {
        sp_array_push(&moves, plan_move(world, below, &mirror));
    }
    toggle_flips(world, entity);
    SP_EACH (const move, m, &moves) {
        make_move(world, m);
    }
    sp_array_deinit(&moves);
    return true;
}

SP_FUNCTION(flip_x, sp_component_flip_x(call->world, in[0].entity, call->err), .name = "Component.flipX",
            .doc = "Mirrors the entity's sprite and shape, and all of its descendants, about the middle of its "
                   "Collider2D, Shape, Sprite or Text: the first that it has. A second call undoes it.",
            .params = {{"entity", SP_SLOT_ENTITY}}, .cost = 50);

const sp_function *const sp_flip_functions[] = {&flip_x, NULL};
