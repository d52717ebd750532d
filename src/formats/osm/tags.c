#include "formats/osm/osm.h"

#include "core/memory.h"

#include <math.h>
#include <string.h>

typedef struct unit {
    const char *name;
    double size;
} unit;

const char *sp_osm_get(sp_osm_tags tags, const char *key)
{
    for (size_t i = 0; i < tags.count; i++) {
        if (strcmp(tags.items[i].key, key) == 0) {
            return tags.items[i].value;
        }
    }
    return "";
}

static bool starts_with(const char *text, const char *word, size_t length)
{
    size_t i = 0;
    while (i < length && (text[i] >= 'A' && text[i] <= 'Z' ? text[i] - 'A' + 'a' : text[i]) == word[i]) {
        i++;
    }
    return i == length;
}

static const char *past_spaces(const char *text)
{
    return text + strspn(text, " \t");
}

bool sp_osm_is(sp_osm_tags tags, const char *key, const char *words)
{
    const char *value = past_spaces(sp_osm_get(tags, key));
    size_t length = strcspn(value, "; ");
    for (const char *word = words; *word; word = past_spaces(word + strcspn(word, " "))) {
        if (strcspn(word, " ") == length && starts_with(value, word, length)) {
            return true;
        }
    }
    return false;
}

bool sp_osm_has(sp_osm_tags tags, const char *key)
{
    return sp_osm_get(tags, key)[0] != '\0' && !sp_osm_is(tags, key, "no false 0 none");
}

static bool is_digit(char letter)
{
    return letter >= '0' && letter <= '9';
}

bool sp_osm_read_decimal(const char **text, double *number)
{
    const char *at = past_spaces(*text);
    double sign = *at == '-' ? -1 : 1;
    at += *at == '-' || *at == '+';
    double digits = 0;
    int count = 0;
    int decimals = 0;
    for (; is_digit(*at); at++, count++) {
        digits = 10 * digits + (*at - '0');
    }
    if ((*at == '.' || *at == ',') && is_digit(at[1])) {
        for (at++; is_digit(*at); at++, count++) {
            if (decimals < 12) {
                digits = 10 * digits + (*at - '0');
                decimals++;
            }
        }
    }
    *number = sign * digits / pow(10, decimals);
    if ((*at == 'e' || *at == 'E') && count > 0 && (is_digit(at[1]) || (at[1] == '-' && is_digit(at[2])))) {
        *number *= pow(10, (double)strtol(at + 1, (char **)&at, 10));
    }
    *text = at;
    return count > 0 && isfinite(*number);
}

/// The first unit is the one that is meant where none is written. Longer names come before their own beginnings.
static double measure(const char *text, const unit *units, size_t count, double otherwise)
{
    double number = 0;
    text += strspn(text, " ~<>");
    if (!sp_osm_read_decimal(&text, &number) || number <= 0) {
        return otherwise;
    }
    text = past_spaces(text);
    if (*text == '\'') {
        double inches = 0;
        text++;
        return 0.3048 * number + (sp_osm_read_decimal(&text, &inches) && inches > 0 ? 0.0254 * inches : 0);
    }
    for (size_t i = 1; i < count; i++) {
        if (starts_with(text, units[i].name, strlen(units[i].name))) {
            return number * units[i].size;
        }
    }
    return number * units[0].size;
}

double sp_osm_number(sp_osm_tags tags, const char *key, double otherwise)
{
    return measure(sp_osm_get(tags, key), &(unit){"", 1}, 1, otherwise);
}

double sp_osm_metres(sp_osm_tags tags, const char *key, double otherwise)
{
    static const unit units[] = {{"m", 1},       {"km", 1000},     {"cm", 0.01},
                                 {"ft", 0.3048}, {"feet", 0.3048}, {"mi", 1609.344}};
    return measure(sp_osm_get(tags, key), units, SP_COUNT(units), otherwise);
}

double sp_osm_metres_a_second(sp_osm_tags tags, const char *key, double otherwise)
{
    static const unit units[] = {{"km/h", 1 / 3.6}, {"mph", 0.44704}, {"knots", 0.51444}};
    return sp_osm_is(tags, key, "walk") ? 2 : measure(sp_osm_get(tags, key), units, SP_COUNT(units), otherwise);
}
