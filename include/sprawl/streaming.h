/// The levels of detail of Streaming components.
#pragma once

#include <sprawl/entity.h>

typedef enum sp_stream_level {
    SP_STREAM_HIGH = 0,
    SP_STREAM_MEDIUM = 1,
    SP_STREAM_LOW = 2,
    SP_STREAM_CULLED = 3,
} sp_stream_level;

/// `path` lasts until the call returns. The callback may change the world.
typedef void sp_mesh_request_fn(sp_world *world, sp_entity entity, const char *path, sp_stream_level level, void *user);

/// Has `callback` told whenever an entity needs another mesh, which the engine loads. NULL takes it away.
SP_API void sp_streaming_on_mesh_request(sp_world *world, sp_mesh_request_fn *callback, void *user);

/// The level that shows. An entity with no Streaming is always at the highest.
SP_API sp_stream_level sp_streaming_level(const sp_world *world, sp_entity entity);
