#include "reflect/version.h"

#include "reflect/place.h"

bool sp_check_format_version(const sp_value *root, int newest, sp_error *err)
{
    const sp_value *version = sp_value_find(root, "version");
    if (!version) {
        return true;
    }
    sp_place place = {.key = "version"};
    double number = sp_value_is_number(version) ? sp_value_as_number(version) : 0;
    if (number < 1 || number != floor(number)) {
        return sp_refuse(err, SP_ERR_TYPE, &place, version, "a whole number, such as %d", newest);
    }
    return number <= newest ||
           sp_refuse(err, SP_ERR_UNSUPPORTED, &place, version, "%d or less; a newer Sprawl wrote this file", newest);
}
