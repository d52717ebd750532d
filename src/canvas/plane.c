#include "canvas/plane.h"

#define PLACE .unit = "px", SP_RANGE(-SP_PLANE_LIMIT, SP_PLANE_LIMIT)
#define SIZE .unit = "px", SP_RANGE(0, SP_PLANE_LIMIT)

static const sp_field rect_fields[] = {
    SP_FIELD(sp_rect, x, "x", .doc = "Its left edge.", PLACE),
    SP_FIELD(sp_rect, y, "y", .doc = "Its top edge.", PLACE),
    SP_FIELD(sp_rect, width, "width", .doc = "Rightwards.", SIZE),
    SP_FIELD(sp_rect, height, "height", .doc = "Downwards.", SIZE),
};

const sp_type sp_rect_type =
    SP_TYPE(sp_rect, "Rect", rect_fields, .takes_list = true, .doc = "A rectangle; [x, y, width, height] will do too.");

sp_rect sp_rect_common(sp_rect a, sp_rect b)
{
    double left = fmax(a.x, b.x);
    double top = fmax(a.y, b.y);
    return (sp_rect){left, top, fmin(a.x + a.width, b.x + b.width) - left, fmin(a.y + a.height, b.y + b.height) - top};
}

sp_mapping sp_mapping_of(sp_vec2 origin, double radians, double scale)
{
    sp_vec2 right = {scale * cos(radians), scale * sin(radians)};
    return (sp_mapping){right, {-right.y, right.x}, origin};
}

sp_mapping sp_mapping_inverse(const sp_mapping *m)
{
    double area = sp_mapping_area(m);
    if (!isnormal(area)) {
        return (sp_mapping){0};
    }
    sp_mapping inverse = {{m->down.y / area, -m->right.y / area}, {-m->down.x / area, m->right.x / area}};
    inverse.origin = sp_vec2_scale(sp_mapping_turn(&inverse, m->origin), -1);
    return inverse;
}

sp_rect sp_mapping_bound(const sp_mapping *m, sp_rect rect)
{
    sp_vec2 centre = sp_mapping_apply(m, (sp_vec2){rect.x + rect.width / 2, rect.y + rect.height / 2});
    double width = fabs(m->right.x) * rect.width + fabs(m->down.x) * rect.height;
    double height = fabs(m->right.y) * rect.width + fabs(m->down.y) * rect.height;
    return (sp_rect){centre.x - width / 2, centre.y - height / 2, width, height};
}
