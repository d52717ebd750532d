#include "game/population/person.h"

#include <stdio.h>

#define PICK(random, choices) ((choices)[sp_random_below(random, SP_COUNT(choices))])

/// Each suits anyone, since a scene's models may be of anyone.
static const char *const first_names[] = {
    "Addison", "Adi",    "Alex",  "Ali",    "Amal",  "Andy",  "Ari",     "Ash",    "Aubrey",  "Avery",  "Bailey",
    "Billie",  "Blair",  "Bo",    "Cam",    "Carey", "Casey", "Charlie", "Chidi",  "Chris",   "Dakota", "Dale",
    "Dana",    "Deniz",  "Devon", "Drew",   "Eden",  "Ellis", "Emery",   "Finley", "Frankie", "Gale",   "Harper",
    "Haru",    "Hollis", "Imani", "Jamie",  "Jean",  "Jesse", "Jo",      "Jordan", "Jules",   "Kai",    "Kerry",
    "Kim",     "Kiran",  "Lane",  "Lee",    "Lin",   "Logan", "Lou",     "Marley", "Mika",    "Min",    "Morgan",
    "Nico",    "Noa",    "Noor",  "Pat",    "Quinn", "Reese", "Remy",    "Ren",    "Riley",   "Robin",  "Rowan",
    "Sam",     "Sasha",  "Shay",  "Sidney", "Sky",   "Tam",   "Taylor",  "Toni",   "Val",     "Wren",   "Yuki",
};

static const char *const surname_heads[] = {
    "Ab",  "Al",  "Ar",  "Bal", "Bar",  "Bel", "Bran", "Cal", "Car", "Cor",  "Dal", "Del", "Dor",  "Dun", "El",  "Fal",
    "Far", "Fen", "Gal", "Gar", "Gran", "Hal", "Har",  "Hol", "Jan", "Kal",  "Kel", "Kor", "Lan",  "Lor", "Mal", "Mar",
    "Mel", "Mor", "Nor", "Or",  "Pel",  "Pen", "Ran",  "Ros", "Sal", "Stan", "Tal", "Tor", "Tren", "Val", "Var", "Wil",
};

static const char *const surname_tails[] = {
    "ado",   "ani",  "ard",  "berg", "by",    "cott", "dale", "den", "ek",  "elli", "enko", "er",  "escu", "ez",
    "field", "ford", "gate", "ham",  "ic",    "ida",  "ing",  "ini", "ion", "is",   "ley",  "low", "man",  "more",
    "ney",   "oni",  "os",   "ova",  "quist", "rick", "sen",  "ski", "son", "ton",  "ura",  "vik", "well", "wood",
};

static const char *const kit_models[] = {
    "builtin:pedestrian_1", "builtin:pedestrian_2", "builtin:pedestrian_3", "builtin:pedestrian_4",
    "builtin:pedestrian_5", "builtin:pedestrian_6", "builtin:pedestrian_7", "builtin:pedestrian_8",
};

static const uint32_t tops[] = {
    0xd8564c, 0xe8904c, 0xf0c850, 0x88b45c, 0x4c9c84, 0x54a8c8, 0x4870b4, 0x8868b0,
    0xd880a4, 0xf0e8d8, 0xb8bcc4, 0x585c68, 0x34405c, 0x8c4048, 0x687c50, 0xc8a478,
};

static const uint32_t trousers[] = {0x30343c, 0x34405c, 0x486490, 0x6c88b0, 0x60646c, 0x6c5440, 0xb8a47c, 0x4c583c};

void sp_person_name(uint64_t seed, int resident, char name[SP_RESIDENT_NAME_SIZE])
{
    sp_random random = sp_person_chance(seed, resident, SP_TRAIT_NAME);
    const char *first = PICK(&random, first_names);
    const char *head = PICK(&random, surname_heads);
    const char *tail = PICK(&random, surname_tails);
    snprintf(name, SP_RESIDENT_NAME_SIZE, "%s %s%s", first, head, tail);
}

double sp_person_pace(uint64_t seed, int resident)
{
    sp_random random = sp_person_chance(seed, resident, SP_TRAIT_PACE);
    return sp_random_range(&random, 1.15, 1.65);
}

static sp_color color_of(uint32_t rgb)
{
    return (sp_color){(rgb >> 16) / 255.0, (rgb >> 8 & 0xff) / 255.0, (rgb & 0xff) / 255.0, 1};
}

sp_looks sp_person_looks(uint64_t seed, int resident, const sp_population *settings)
{
    sp_random random = sp_person_chance(seed, resident, SP_TRAIT_LOOKS);
    sp_looks looks;
    looks.top = color_of(PICK(&random, tops));
    looks.trousers = color_of(PICK(&random, trousers));
    size_t models = settings->models.count;
    looks.model = models > 0 ? settings->models.items[sp_random_below(&random, models)] : PICK(&random, kit_models);
    return looks;
}
