#include "terrain/sheet.h"

#include "core/memory.h"

#include <string.h>

sp_sheet *sp_sheet_create(int width, int height, const void *values)
{
    size_t count = (size_t)width * (size_t)height;
    sp_sheet *sheet = sp_new(sp_sheet);
    *sheet = (sp_sheet){1, width, height, .heights = sp_alloc(count, sizeof(float))};
    if (values) {
        memcpy(sheet->heights, values, count * sizeof(float));
    }
    return sheet;
}

sp_sheet *sp_sheet_hold(sp_sheet *sheet)
{
    if (sheet) {
        sheet->holders++;
    }
    return sheet;
}

void sp_sheet_release(sp_sheet *sheet)
{
    if (sheet && --sheet->holders == 0) {
        free(sheet->heights);
        free(sheet);
    }
}

void sp_sheet_unshare(sp_sheet **sheet)
{
    sp_sheet *shared = *sheet;
    if (shared->holders > 1) {
        shared->holders--;
        *sheet = sp_sheet_create(shared->width, shared->height, shared->heights);
    }
}

/// A cubic from the second value to the third that never passes either, so that level ground stays level.
static double curve(const double values[4], double t)
{
    double before = values[1] - values[0];
    double rise = values[2] - values[1];
    double after = values[3] - values[2];
    double start = before * rise > 0 ? 2 * before * rise / (before + rise) : 0;
    double end = rise * after > 0 ? 2 * rise * after / (rise + after) : 0;
    return values[1] + t * (start + t * (3 * rise - 2 * start - end + t * (start + end - 2 * rise)));
}

double sp_sheet_height_between(const sp_sheet *sheet, sp_vec2 place)
{
    int x = (int)place.x;
    int z = (int)place.y;
    if (x == place.x && z == place.y) {
        return sp_sheet_height(sheet, x, z);
    }
    double rows[4];
    for (int row = 0; row < 4; row++) {
        double values[4];
        for (int column = 0; column < 4; column++) {
            values[column] = sp_sheet_height(sheet, x + column - 1, z + row - 1);
        }
        rows[row] = curve(values, place.x - x);
    }
    return curve(rows, place.y - z);
}

sp_color sp_sheet_color(const sp_sheet *sheet, sp_vec2 share)
{
    sp_vec2 place = {share.x * (sheet->width - 1), share.y * (sheet->height - 1)};
    int x = (int)place.x;
    int z = (int)place.y;
    sp_color sum = {0, 0, 0, 0};
    for (int corner = 0; corner < 4; corner++) {
        size_t column = (size_t)sp_clamp_index(x + corner % 2, sheet->width - 1);
        size_t row = (size_t)sp_clamp_index(z + corner / 2, sheet->height - 1);
        const uint8_t *pixel = sheet->pixels + 4 * (row * (size_t)sheet->width + column);
        double across = corner % 2 ? place.x - x : 1 - (place.x - x);
        double down = corner / 2 ? place.y - z : 1 - (place.y - z);
        double alpha = across * down * pixel[3] / UINT8_MAX;
        double weight = alpha / UINT8_MAX;
        sum =
            (sp_color){sum.r + weight * pixel[0], sum.g + weight * pixel[1], sum.b + weight * pixel[2], sum.a + alpha};
    }
    return sum;
}
