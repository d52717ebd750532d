in vec2 place;
in vec4 tint;
flat in vec2 ring;

out vec4 pixel;

void main()
{
    pixel = tint * max(1.0 - 5.0 * abs(length(place) - ring.x), ring.y);
}
