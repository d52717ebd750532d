#include "scene/mesh.h"

#include "scene/posture.h"
#include "scene/transform.h"
#include "scene/world_assets.h"

#define RENDERWARE_UNCHANGED                                                                                           \
    {                                                                                                                  \
        .lit = true, .modulate = true, .ambient = 1, .diffuse = 1                                                      \
    }

static const sp_field renderware_fields[] = {
    SP_FIELD(sp_renderware_change, lit, "Lit", .doc = "If false, only its vertex colours light it."),
    SP_FIELD(sp_renderware_change, modulate, "Modulate", .doc = "If false, its colour counts as white."),
    SP_FIELD(sp_renderware_change, ambient, "Ambient", .doc = "Multiplies the ambient light that it takes.",
             SP_RANGE(0, 100)),
    SP_FIELD(sp_renderware_change, diffuse, "Diffuse", .doc = "Multiplies the direct light that it takes.",
             SP_RANGE(0, 100)),
};

static const sp_renderware_change renderware_defaults = RENDERWARE_UNCHANGED;

static const sp_type renderware_type =
    SP_TYPE(sp_renderware_change, "RenderWareLighting", renderware_fields, .defaults = &renderware_defaults,
            .doc = "How the renderware pipeline lights a surface, on top of what its model says.");

static const sp_field change_fields[] = {
    SP_FIELD(sp_material_change, color, "Color", .doc = "Replaces its colour, unless the alpha here is 0."),
    SP_FIELD_AS(SP_KIND_ASSET, sp_material_change, texture, "Texture", .asset = SP_ASSET_IMAGE,
                .doc = "Replaces the image of its colour."),
    SP_FIELD_AS(SP_KIND_ASSET, sp_material_change, normal_map, "NormalMap", .asset = SP_ASSET_IMAGE,
                .doc = "Replaces its normal map."),
    SP_FIELD(sp_material_change, emissive, "Emissive", .doc = "Replaces its own light, unless the alpha here is 0."),
    SP_FIELD(sp_material_change, roughness, "Roughness", .doc = "Replaces its own, unless below 0.", SP_RANGE(-1, 1)),
    SP_FIELD(sp_material_change, metallic, "Metallic", .doc = "Replaces its own, unless below 0.", SP_RANGE(-1, 1)),
    SP_FIELD(sp_material_change, hidden, "Hidden", .doc = "Leaves out all that is drawn with it."),
    SP_FIELD(sp_material_change, pipeline, "Pipeline", .doc = "How it is drawn, in place of the Mesh's Pipeline."),
    SP_FIELD_AS(SP_KIND_STRUCT, sp_material_change, renderware, "RenderWare", .type = &renderware_type,
                .doc = "Flags and surface properties for the renderware pipeline."),
};

const sp_material_change sp_material_unchanged = {.roughness = -1, .metallic = -1, .renderware = RENDERWARE_UNCHANGED};

static const sp_type change_type =
    SP_TYPE(sp_material_change, "MaterialChange", change_fields, .defaults = &sp_material_unchanged,
            .doc = "What one entity changes about one of its model's materials.");

static const sp_field change_item = SP_FIELD_AS(SP_KIND_STRUCT, sp_material_entry, change, NULL, .type = &change_type);
static const sp_field morph_item = SP_FIELD(sp_morph_entry, weight, NULL, SP_RANGE(-10, 10));

static const sp_field event_fields[] = {
    SP_FIELD(sp_created_event, name, "Name", .doc = "What AnimationEvent gives as its Name."),
    SP_FIELD(sp_created_event, frame, "Frame", .doc = "When, in frames of the source.", SP_RANGE(0, 1e9)),
};

static const sp_type event_type =
    SP_TYPE(sp_created_event, "ClipEvent", event_fields, .doc = "A moment of a clip that scripts can hear.");

static const sp_field event_item = SP_STRUCT_ITEM(sp_created_event, &event_type);

static bool check_frames(double start, double end, sp_error *err)
{
    return end == 0 || end >= start ||
           sp_fail(err, SP_ERR_RANGE, "EndFrame is %g, before StartFrame at %g", end, start);
}

static bool check_clip(const void *object, sp_error *err)
{
    const sp_created_clip *clip = object;
    return check_frames(clip->start_frame, clip->end_frame, err);
}

static const sp_field clip_fields[] = {
    SP_FIELD(sp_created_clip, name, "Name", .doc = "What it is played by."),
    SP_FIELD(sp_created_clip, source_index, "SourceAnimIndex", SP_RANGE(0, 1e6),
             .doc = "Which of AnimationList it is cut from, counting from 0."),
    SP_FIELD(sp_created_clip, source, "Source", .doc = "In place of that, a clip's name or file."),
    SP_FIELD(sp_created_clip, start_frame, "StartFrame", .doc = "Where it starts; 0 is the first.", SP_RANGE(0, 1e9)),
    SP_FIELD(sp_created_clip, end_frame, "EndFrame", .doc = "Where it ends; 0 is the last.", SP_RANGE(0, 1e9)),
    SP_FIELD(sp_created_clip, loop, "Loop", .doc = "If false, it plays once whatever the Mesh says."),
    SP_FIELD(sp_created_clip, speed, "Speed", .doc = "Times the source's speed.",
             SP_RANGE(-SP_MAX_CLIP_SPEED, SP_MAX_CLIP_SPEED)),
    SP_LIST_FIELD(sp_created_clip, events, "Events", .item = &event_item, .max_count = 256,
                  .doc = "Moments to announce, besides the source's own."),
};

static const sp_created_clip clip_defaults = {.loop = true, .speed = 1};

static const sp_type clip_type = SP_TYPE(sp_created_clip, "AnimationClip", clip_fields, .defaults = &clip_defaults,
                                         .validate = check_clip, .doc = "A stretch of a clip, under its own name.");

static const sp_field clip_item = SP_STRUCT_ITEM(sp_created_clip, &clip_type);

static const sp_model *model_of(const sp_world *world, sp_entity entity)
{
    return sp_world_model(world, ((const sp_mesh *)sp_get(world, entity, &sp_mesh_component))->file_path);
}

static sp_value list_clips(const sp_world *world, sp_entity entity, sp_arena *arena)
{
    const sp_model *model = model_of(world, entity);
    sp_value names = SP_EMPTY_LIST;
    for (size_t i = 0; model && i < model->clips.count; i++) {
        sp_value_append(arena, &names, NULL, sp_value_text(model->clips.items[i].name));
    }
    return names;
}

static sp_value matrix_in_world(const sp_pose *pose, const sp_affine *frame, sp_arena *arena)
{
    double numbers[16];
    for (int column = 0; column < 4; column++) {
        sp_vec3 local = sp_affine_column(frame, column);
        sp_vec3 v =
            column == 3 ? sp_pose_apply(pose, local) : sp_quat_rotate(pose->rotation, sp_vec3_mul(local, pose->scale));
        v = isfinite(sp_vec3_length(v)) ? v : (sp_vec3){0, 0, 0};
        memcpy(&numbers[4 * (size_t)column], (double[]){v.x, v.y, v.z, column == 3}, 4 * sizeof(double));
    }
    return sp_value_numbers(arena, numbers, 16);
}

static sp_value list_bones(const sp_world *world, sp_entity entity, sp_arena *arena)
{
    const sp_model *model = model_of(world, entity);
    sp_value bones = SP_EMPTY_TABLE;
    sp_pose pose = sp_transform_world_pose(world, entity);
    for (size_t skin = 0; model && skin < model->skins.count; skin++) {
        SP_EACH (const sp_bone, bone, &model->skins.items[skin].bones) {
            const char *name = model->frames.items[bone->frame].name;
            if (*name && !sp_value_find(&bones, name)) {
                const sp_affine *frame = &sp_posture_frames(world, entity, model)[bone->frame];
                sp_value_append(arena, &bones, name, matrix_in_world(&pose, frame, arena));
            }
        }
    }
    return bones;
}

static const sp_field mesh_fields[] = {
    SP_FIELD_AS(SP_KIND_ASSET, sp_mesh, file_path, "FilePath", .asset = SP_ASSET_MODEL,
                .doc = "A model file, or a built-in one such as builtin:cube or builtin:sedan. Empty draws nothing."),
    SP_FIELD(sp_mesh, color, "Color", .doc = "The surface's colour. It tints textures and a model's materials."),
    SP_FIELD_AS(SP_KIND_ASSET, sp_mesh, texture, "Texture", .asset = SP_ASSET_IMAGE,
                .doc = "An image of the surface's colour. This and the other maps replace a model's own."),
    SP_FIELD_AS(SP_KIND_ASSET, sp_mesh, specular_map, "SpecularMap", .asset = SP_ASSET_IMAGE,
                .doc = "An image whose red channel scales Specular."),
    SP_FIELD_AS(SP_KIND_ASSET, sp_mesh, normal_map, "NormalMap", .asset = SP_ASSET_IMAGE,
                .doc = "A tangent-space normal map; green is up."),
    SP_FIELD_AS(SP_KIND_ASSET, sp_mesh, emissive_map, "EmissiveMap", .asset = SP_ASSET_IMAGE,
                .doc = "An image of the light that it shows by itself. Emissive tints it, unless that is black."),
    SP_FIELD_AS(SP_KIND_ASSET, sp_mesh, metal_roughness_map, "MetalRoughnessMap", .asset = SP_ASSET_IMAGE,
                .doc = "An image whose green channel scales Roughness, and whose blue one scales Metallic."),
    SP_FIELD(sp_mesh, tile_size, "TileSize", .unit = "m", SP_RANGE(0, 1e6),
             .doc = "The width and height that one repeat of the images covers. 0 stretches them over each face."),
    SP_FIELD(sp_mesh, roughness, "Roughness", SP_RANGE(0, 1),
             .doc = "Of a surface with no material: 0 gives a tight highlight, 1 a broad one."),
    SP_FIELD(sp_mesh, specular, "Specular", SP_RANGE(0, 1),
             .doc = "Of a surface with no material: the strength of highlights; 0 is matte."),
    SP_FIELD(sp_mesh, metallic, "Metallic", .doc = "Of a surface with no material: 1 is bare metal.", SP_RANGE(0, 1)),
    SP_FIELD(sp_mesh, alpha_cutoff, "AlphaCutoff", SP_RANGE(0, 1),
             .doc = "Above 0, it has holes wherever its texture's alpha is less than this."),
    SP_FIELD(sp_mesh, emissive, "Emissive", .doc = "Light that the surface shows by itself, even in the dark."),
    SP_FIELD(sp_mesh, emissive_strength, "EmissiveStrength", SP_RANGE(0, 1000),
             .doc = "Multiplies all of its own light, its materials' too. Above 1 it glows."),
    SP_FIELD(sp_mesh, only_at_night, "OnlyAtNight", .doc = "Its own light comes on with the sky's NightLights."),
    SP_FIELD(sp_mesh, cast_shadows, "CastShadows", .doc = "Whether it blocks the sun."),
    SP_FIELD(sp_mesh, pipeline, "Pipeline",
             .doc = "How it is drawn: standard, unlit, lsim, lsim11, renderware or a project's own. Empty leaves it to "
                    "the model."),
    SP_FIELD_AS(SP_KIND_STRUCT, sp_mesh, renderware, "RenderWare", .type = &renderware_type,
                .doc = "Flags and surface properties for the renderware pipeline."),
    SP_MAP_FIELD(sp_mesh, materials, "Materials", .item = &change_item, .max_count = 256,
                 .doc = "Changes to the model's materials, by their names."),
    SP_MAP_FIELD(sp_mesh, morphs, "Morphs", .item = &morph_item, .max_count = 256,
                 .doc = "Weights of the model's morph targets, by their names. A clip that moves one wins."),
    SP_FIELD(sp_mesh, derived, "AnimationList", .flags = SP_FIELD_STATE, .derive = list_clips,
             .doc = "The names of the clips in the model's file. It can only be read."),
    SP_LIST_FIELD(sp_mesh, created_clips, "CreatedClips", .item = &clip_item, .max_count = 1024,
                  .doc = "Stretches of clips, under names of their own."),
    SP_FIELD(sp_mesh, playback.index, "CurrentAnimationIndex", SP_RANGE(0, 1e6),
             .doc = "Which of AnimationList plays, counting from 0, unless Clip is set. Changing it empties Clip."),
    SP_FIELD(sp_mesh, playback.clip, "Clip", .doc = "The clip that plays, by its name or its file."),
    SP_FIELD(sp_mesh, playback.is_playing, "IsPlaying", .doc = "It turns false when a clip that does not loop ends."),
    SP_FIELD(sp_mesh, playback.loop, "Loop", .doc = "Whether the clip starts again at its end."),
    SP_FIELD(sp_mesh, playback.speed, "AnimationSpeed", SP_RANGE(-SP_MAX_CLIP_SPEED, SP_MAX_CLIP_SPEED),
             .doc = "Times the clip's own speed; below 0 plays it backwards."),
    SP_FIELD(sp_mesh, playback.start_frame, "StartFrame", .doc = "Where the clip starts.", SP_RANGE(0, 1e9)),
    SP_FIELD(sp_mesh, playback.end_frame, "EndFrame", .doc = "Where it ends; 0 is its last frame.", SP_RANGE(0, 1e9)),
    SP_FIELD(sp_mesh, playback.freeze_last_frame, "FreezeLastFrame",
             .doc = "While IsPlaying is false, holds the pose that the clip had reached, rather than going to rest."),
    SP_FIELD(sp_mesh, playback.fade_seconds, "FadeTime", .unit = "s", SP_RANGE(0, SP_MAX_FADE_SECONDS),
             .doc = "How long one clip takes to blend into the next."),
    SP_FIELD(sp_mesh, derived, "BoneWorldTransforms", .flags = SP_FIELD_STATE, .derive = list_bones,
             .doc = "By name, each bone's matrix in the world: 16 numbers, column by column. It can only be read."),
};

const sp_mesh sp_mesh_defaults = {
    .file_path = (char *)"builtin:cube",
    .color = {1, 1, 1, 1},
    .roughness = 0.6,
    .specular = 0.25,
    .emissive = {0, 0, 0, 1},
    .emissive_strength = 1,
    .cast_shadows = true,
    .renderware = RENDERWARE_UNCHANGED,
    .playback = {.loop = true, .speed = 1, .fade_seconds = 0.2},
};

const sp_component sp_mesh_component = {
    .type = SP_TYPE(sp_mesh, "Mesh", mesh_fields, .defaults = &sp_mesh_defaults,
                    .doc = "Draws a model or a shape, and plays its clips."),
    .tracked = true,
};
