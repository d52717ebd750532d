#include "game/common/faction.h"

#include "core/text.h"

enum {
    MOST_RELATIONS = 1024,
};

static const sp_field faction_fields[] = {
    SP_FIELD(sp_faction, name, "Name", .doc = "Its side, in any letter case. If empty, it has none."),
};

const sp_component sp_faction_component = {
    .type = SP_TYPE(sp_faction, "Faction", faction_fields,
                    .doc = "Puts someone on a side. NPCs spare their friends, and attack their enemies on sight."),
};

typedef struct relation {
    char *first, *second;
    sp_attitude attitude;
} relation;

typedef struct factions {
    SP_ARRAY(relation) relations;
} factions;

static const char *const attitude_names[] = {"NEUTRAL", "FRIEND", "ENEMY", NULL};

static const sp_field relation_fields[] = {
    SP_FIELD(relation, first, "First", .doc = "A faction's name."),
    SP_FIELD(relation, second, "Second", .doc = "Another's, or the same."),
    SP_FIELD_AS(SP_KIND_ENUM, relation, attitude, "Attitude", .names = attitude_names,
                .doc = "What they are to each other."),
};

static const sp_type relation_type = SP_TYPE(relation, "FactionRelation", relation_fields, .takes_list = true,
                                             .doc = "How two factions stand to each other.");
static const sp_field relation_item = SP_STRUCT_ITEM(relation, &relation_type);

static const sp_field factions_fields[] = {
    SP_LIST_FIELD(factions, relations, "Relations", .item = &relation_item, .max_count = MOST_RELATIONS,
                  .doc = "Without one, a faction is its own friend, and neutral to every other."),
};

static const factions no_relations = {0};

const sp_resource sp_factions_resource = {
    .type = SP_TYPE(factions, "factions", factions_fields, .defaults = &no_relations,
                    .doc = "Which factions are friends, and which are enemies."),
    .is_shared = true,
};

const char *sp_faction_of(const sp_world *world, sp_entity entity)
{
    const sp_faction *faction = sp_get(world, entity, &sp_faction_component);
    return faction ? sp_or_empty(faction->name) : "";
}

static bool is_named(const char *name, const char *wanted)
{
    return sp_same_name(sp_or_empty(name), wanted);
}

static relation *find_relation(const factions *all, const char *one, const char *other)
{
    SP_EACH (relation, r, &all->relations) {
        if ((is_named(r->first, one) && is_named(r->second, other)) ||
            (is_named(r->first, other) && is_named(r->second, one))) {
            return r;
        }
    }
    return NULL;
}

sp_attitude sp_faction_attitude(const sp_world *world, const char *first, const char *second)
{
    if (sp_is_empty(first) || sp_is_empty(second)) {
        return SP_ATTITUDE_NEUTRAL;
    }
    const relation *stated = find_relation(sp_resource_get(world, &sp_factions_resource), first, second);
    if (stated) {
        return stated->attitude;
    }
    return sp_same_name(first, second) ? SP_ATTITUDE_FRIEND : SP_ATTITUDE_NEUTRAL;
}

void sp_faction_set_attitude(sp_world *world, const char *first, const char *second, sp_attitude attitude)
{
    factions *all = sp_resource_modify(world, &sp_factions_resource);
    relation *stated = find_relation(all, first, second);
    if (stated) {
        stated->attitude = attitude;
    } else if (all->relations.count < MOST_RELATIONS) {
        sp_array_push(&all->relations, (relation){sp_strdup(first), sp_strdup(second), attitude});
    }
}

bool sp_faction_has_enemies(const sp_world *world, const char *name)
{
    const factions *all = sp_resource_get(world, &sp_factions_resource);
    SP_EACH (const relation, r, &all->relations) {
        if (r->attitude == SP_ATTITUDE_ENEMY && (is_named(r->first, name) || is_named(r->second, name))) {
            return true;
        }
    }
    return false;
}

bool sp_faction_are_friends(const sp_world *world, sp_entity a, sp_entity b)
{
    return sp_faction_attitude(world, sp_faction_of(world, a), sp_faction_of(world, b)) == SP_ATTITUDE_FRIEND;
}

bool sp_faction_are_enemies(const sp_world *world, sp_entity a, sp_entity b)
{
    return sp_faction_attitude(world, sp_faction_of(world, a), sp_faction_of(world, b)) == SP_ATTITUDE_ENEMY;
}

static void set_by_name(sp_call *call, const sp_slot *in)
{
    for (sp_attitude attitude = 0; attitude_names[attitude]; attitude++) {
        if (sp_same_name(attitude_names[attitude], in[2].text)) {
            sp_faction_set_attitude(call->world, in[0].text, in[1].text, attitude);
            return;
        }
    }
    sp_error_set(call->err, SP_ERR_RANGE, "the attitude is \"%s\"; it must be NEUTRAL, FRIEND or ENEMY", in[2].text);
}

#define PAIR .params = {{"a", SP_SLOT_ENTITY}, {"b", SP_SLOT_ENTITY}}, .results = {{"are", SP_SLOT_BOOL}}

SP_FUNCTION(are_friends, out[0].boolean = sp_faction_are_friends(call->world, in[0].entity, in[1].entity),
            .name = "Faction.AreFriends", .doc = "Whether two entities' factions are friends.", PAIR);
SP_FUNCTION(are_enemies, out[0].boolean = sp_faction_are_enemies(call->world, in[0].entity, in[1].entity),
            .name = "Faction.AreEnemies", .doc = "Whether two entities' factions are enemies.", PAIR);
SP_FUNCTION(set_attitude, set_by_name(call, in), .name = "Faction.SetAttitude",
            .doc = "Makes two factions NEUTRAL, or each other's FRIEND or ENEMY.", .cost = 200,
            .params = {{"first", SP_SLOT_TEXT}, {"second", SP_SLOT_TEXT}, {"attitude", SP_SLOT_TEXT}});

const sp_function *const sp_faction_functions[] = {&are_friends, &are_enemies, &set_attitude, NULL};
