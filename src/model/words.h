/// The words in an artist's name for something: "mixamorig:LeftForeArm_01" has "left", "fore" and "arm".
#pragma once

#include <stdbool.h>

enum {
    SP_MAX_WORDS = 12,
    SP_MAX_WORD_SIZE = 20,
};

/// In lower case. Numbers are left out, and so is whatever comes before a ':' or a '|'.
typedef struct sp_words {
    char items[SP_MAX_WORDS][SP_MAX_WORD_SIZE];
    int count;
} sp_words;

sp_words sp_words_of(const char *name);

/// Removes those that are among `choices`, which are separated by spaces, and tells whether there were any.
bool sp_words_take(sp_words *words, const char *choices);

/// Whether they spell `text` when they are run together.
bool sp_words_spell(const sp_words *words, const char *text);

/// The part of a name after its last ':' or '|'.
const char *sp_name_without_scope(const char *name);
