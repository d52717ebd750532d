#include "model/image.h"

#include "core/memory.h"

sp_image sp_image_blank(int width, int height)
{
    return (sp_image){width, height, sp_alloc((size_t)width * (size_t)height, 4)};
}

void sp_image_deinit(sp_image *image)
{
    free(image->pixels);
    *image = (sp_image){0};
}
