// Assimp keeps an FBX's default morph weights to itself, so they are looked up in the file. Neither form of it
// compresses a channel's name or its DeformPercent, which follows the name closely.
#include "core/memory.h"
#include "formats/models/importer/assimp.h"

enum {
    CHANNEL_REACH = 1024, ///< Bytes from a channel's name to its weight.
    NUMBER_LENGTH = 32,
};

typedef struct stretch {
    const char *start;
    size_t size;
} stretch;

/// At most `reach` bytes of what follows the first match; nothing if there is none.
static stretch after(stretch text, const char *wanted, size_t length, size_t reach)
{
    for (size_t at = 0; at + length <= text.size; at++) {
        if (text.start[at] == wanted[0] && memcmp(text.start + at, wanted, length) == 0) {
            size_t left = text.size - at - length;
            return (stretch){text.start + at + length, left < reach ? left : reach};
        }
    }
    return (stretch){"", 0};
}

static double binary_percent(stretch file, const char *name)
{
    // A string is its length and its bytes, and an object's name ends with its class.
    static const char ending[] = "\0\1SubDeformerS\21\0\0\0BlendShapeChannel";
    static const char key[] = "\15DeformPercentD";
    uint32_t length = (uint32_t)(strlen(name) + 2 + strlen("SubDeformer"));
    sp_text wanted = {0};
    sp_text_append_bytes(&wanted, &length, sizeof length);
    sp_text_append(&wanted, name);
    sp_text_append_bytes(&wanted, ending, sizeof ending - 1);
    stretch number = after(after(file, wanted.chars, wanted.length, CHANNEL_REACH), key, strlen(key), sizeof(double));
    sp_text_deinit(&wanted);
    double percent = 0;
    memcpy(&percent, number.start, number.size);
    return percent;
}

static double text_percent(stretch file, const char *name)
{
    static const char key[] = "DeformPercent:";
    char *wanted = sp_format("\"SubDeformer::%s\", \"BlendShapeChannel\"", name);
    stretch number = after(after(file, wanted, strlen(wanted), CHANNEL_REACH), key, strlen(key), NUMBER_LENGTH);
    free(wanted);
    char digits[NUMBER_LENGTH + 1] = {0};
    memcpy(digits, number.start, number.size);
    return strtod(digits, NULL);
}

float sp_fbx_morph_weight(const sp_model_source *source, const char *target)
{
    static const char magic[] = "Kaydara FBX Binary";
    bool is_binary = source->size > strlen(magic) && memcmp(source->bytes, magic, strlen(magic)) == 0;
    stretch file = {source->bytes, source->size};
    double percent = is_binary ? binary_percent(file, target) : text_percent(file, target);
    return isfinite(percent) ? (float)sp_clamp(percent / 100, -10, 10) : 0;
}
