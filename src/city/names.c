#include "city/names.h"

#include "core/hash.h"
#include "core/text.h"

/// There is a prime number of each, so that any stride goes through them all.
static const char *const words[] = {
    "Alder",   "Amber",   "Anchor",  "Apricot", "Aspen",   "Beacon", "Birch",   "Bramble", "Cannery", "Cedar",
    "Chapel",  "Cherry",  "Clover",  "Copper",  "Coral",   "Crown",  "Dove",    "Elm",     "Falcon",  "Fern",
    "Ferry",   "Finch",   "Foundry", "Garnet",  "Granite", "Hazel",  "Heron",   "Holly",   "Iris",    "Ivy",
    "Juniper", "Kestrel", "Lantern", "Larch",   "Laurel",  "Linden", "Magpie",  "Maple",   "Market",  "Meadow",
    "Mill",    "Myrtle",  "Oak",     "Olive",   "Orchard", "Otter",  "Pearl",   "Pine",    "Poplar",  "Quarry",
    "Raven",   "Rope",    "Rowan",   "Saffron", "Sail",    "Silver", "Sparrow", "Spring",  "Summer",  "Tanner",
    "Thistle", "Tide",    "Union",   "Vine",    "Walnut",  "Willow", "Wren",
};

static const char *const prefixes[] = {"",       "Old ",   "New ",  "Little ", "Great ", "Upper ", "Lower ",
                                       "North ", "South ", "East ", "West ",   "Far ",   "Long "};

static char *name_of(uint64_t salt, int number, const char *ending)
{
    const uint64_t count = SP_COUNT(words);
    uint64_t stride = 1 + sp_hash_mix(salt) % (count - 1);
    uint64_t round = (uint64_t)number / count;
    const char *word = words[(sp_hash_mix(salt + 1) % count + stride * (uint64_t)number) % count];
    const char *prefix = prefixes[round % SP_COUNT(prefixes)];
    if (round < SP_COUNT(prefixes)) {
        return sp_format("%s%s %s", prefix, word, ending);
    }
    return sp_format("%s%s %s %d", prefix, word, ending, (int)(round / SP_COUNT(prefixes)) + 1);
}

char *sp_street_name(uint64_t seed, int number, const char *ending)
{
    return name_of(sp_hash_combine(seed, sp_hash_text(ending)), number, ending);
}

char *sp_district_name(uint64_t seed, int number, sp_district_kind kind)
{
    static const char *const endings[][3] = {
        [SP_DISTRICT_HOUSING] = {"Heights", "Gardens", "Grove"},   [SP_DISTRICT_MIDTOWN] = {"Quarter", "Cross", "Gate"},
        [SP_DISTRICT_DOWNTOWN] = {"Square", "Exchange", "Centre"}, [SP_DISTRICT_SEAFRONT] = {"Bay", "Strand", "Point"},
        [SP_DISTRICT_INDUSTRY] = {"Docks", "Yards", "Works"},      [SP_DISTRICT_PARK] = {"Park", "Common", "Green"},
        [SP_DISTRICT_BEACH] = {"Beach", "Sands", "Beach"},
    };
    return name_of(seed, number, endings[kind][sp_hash_combine(seed, (uint64_t)number) % 3]);
}
