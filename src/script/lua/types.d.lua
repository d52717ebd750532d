---@meta
---@diagnostic disable: redundant-parameter
-- Sprawl's Lua, for editors that use LuaLS. `sprawl reference definitions PROJECT` prints it afresh, with the
-- project's own components.

---An entity's persistent id.
---@alias EntityId integer

---@class Vector
---@field x number
---@field y number
---@field z number
---@field Length fun(self: Vector): number
---@field Normalized fun(self: Vector): Vector
---@field Dot fun(self: Vector, other: Vector): number
---@field Cross fun(self: Vector, other: Vector): Vector
---@field Copy fun(self: Vector): Vector
---@operator add(Vector): Vector
---@operator sub(Vector): Vector
---@operator mul(number|Vector): Vector
---@operator div(number): Vector
---@operator unm: Vector

---@class Color
---@field r number
---@field g number
---@field b number
---@field a number

---@class Listener
---@field Cancel fun(self: Listener)

---@class Task
---@field Cancel fun(self: Task)

---@class FieldDefinition
---@field name string
---@field type "float"|"int"|"bool"|"string"|"vec2"|"vec3"|"color"|"range"|"enum"|"entity"
---@field default? any
---@field min? number
---@field max? number
---@field step? number
---@field values? string[]
---@field tooltip? string
---@field unit? string

---@class ComponentDefinition
---@field name string
---@field displayName? string
---@field category? string
---@field description? string
---@field fields? FieldDefinition[]
---@field onAdd? string|fun(entity: EntityId, state: table)
---@field onUpdate? string|fun(entity: EntityId, dt: number, state: table)
---@field onRemove? string|fun(entity: EntityId, state: table)

---@class SystemDefinition
---@field name string
---@field displayName? string
---@field description? string
---@field priority? number
---@field runInRuntime? boolean
---@field runInEditor? boolean
---@field runWhilePaused? boolean
---@field onUpdate string|fun(dt: number)
