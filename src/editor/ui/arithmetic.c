#include "editor/ui/arithmetic.h"

#include "core/log.h"
#include "core/memory.h"
#include "core/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_NESTING = 32,
};

// Each reader gives NaN for what it cannot read, and that spreads to the result.

static double read_sum(char **at, int depth);

static bool take(char **at, char sign)
{
    *at += strspn(*at, " ");
    bool is_there = **at == sign;
    *at += is_there;
    return is_there;
}

static double read_factor(char **at, int depth)
{
    if (depth > MOST_NESTING) {
        return NAN;
    }
    if (take(at, '-')) {
        return 0 - read_factor(at, depth + 1);
    }
    if (take(at, '(')) {
        double inner = read_sum(at, depth + 1);
        return take(at, ')') ? inner : (double)NAN;
    }
    const char *start = *at;
    double number = strtod(start, at);
    return *at != start ? number : (double)NAN;
}

static double read_product(char **at, int depth)
{
    double product = read_factor(at, depth);
    for (;;) {
        if (take(at, '*')) {
            product *= read_factor(at, depth);
        } else if (take(at, '/')) {
            product /= read_factor(at, depth);
        } else {
            return product;
        }
    }
}

static double read_sum(char **at, int depth)
{
    double sum = read_product(at, depth);
    for (;;) {
        if (take(at, '+')) {
            sum += read_product(at, depth);
        } else if (take(at, '-')) {
            sum -= read_product(at, depth);
        } else {
            return sum;
        }
    }
}

/// So that 0.1 + 0.2 is 0.3.
static double without_dust(double number)
{
    char *digits = sp_format("%.15g", number);
    number = strtod(digits, NULL);
    free(digits);
    return number;
}

bool sp_arithmetic_read(const char *text, const char *unit, double *value)
{
    char *copy = sp_strdup(text);
    for (char *comma = strchr(copy, ','); comma; comma = strchr(comma, ',')) {
        *comma = '.';
    }
    char *at = copy;
    double number = read_sum(&at, 0);
    bool ok = isfinite(number) && (*at == '\0' || strcmp(at, sp_or_empty(unit)) == 0);
    free(copy);
    if (ok) {
        *value = without_dust(number);
    } else if (text[strspn(text, " ")] != '\0') {
        sp_log_error("EDITOR", "\"%s\" is not a number, nor a sum such as 2 * (3 + 4)", text);
    }
    return ok;
}
