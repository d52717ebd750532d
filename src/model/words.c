#include "model/words.h"

#include <string.h>

static bool is_upper(char c)
{
    return c >= 'A' && c <= 'Z';
}

static bool is_lower(char c)
{
    return c >= 'a' && c <= 'z';
}

const char *sp_name_without_scope(const char *name)
{
    for (const char *mark; (mark = strpbrk(name, ":|")) != NULL;) {
        name = mark + 1;
    }
    return name;
}

/// A capital starts a word after a small letter, or before one: "LThigh" has two.
static bool continues_word(const char *at)
{
    return is_lower(*at) || (is_upper(*at) && is_upper(at[-1]) && !is_lower(at[1]));
}

sp_words sp_words_of(const char *name)
{
    sp_words words = {0};
    for (const char *at = sp_name_without_scope(name); *at && words.count < SP_MAX_WORDS;) {
        if (!is_upper(*at) && !is_lower(*at)) {
            at++;
            continue;
        }
        char *word = words.items[words.count++];
        int length = 0;
        do {
            word[length] = (char)(is_upper(*at) ? *at - 'A' + 'a' : *at);
            length += length < SP_MAX_WORD_SIZE - 1;
        } while (continues_word(++at));
        word[length] = '\0';
    }
    return words;
}

static bool is_among(const char *word, const char *choices)
{
    while (*choices) {
        size_t length = strcspn(choices, " ");
        if (strlen(word) == length && memcmp(word, choices, length) == 0) {
            return true;
        }
        choices += length + (choices[length] == ' ');
    }
    return false;
}

bool sp_words_take(sp_words *words, const char *choices)
{
    int before = words->count;
    words->count = 0;
    for (int i = 0; i < before; i++) {
        if (!is_among(words->items[i], choices)) {
            memmove(words->items[words->count++], words->items[i], SP_MAX_WORD_SIZE);
        }
    }
    return words->count < before;
}

bool sp_words_spell(const sp_words *words, const char *text)
{
    for (int i = 0; i < words->count; i++) {
        size_t length = strlen(words->items[i]);
        if (strncmp(text, words->items[i], length) != 0) {
            return false;
        }
        text += length;
    }
    return *text == '\0';
}
