// What the passes over a finished picture share; src/render/post.c says what each puts in `given`.
in vec2 uv;
out vec4 pixel;

layout(binding = 0) uniform sampler2D source;

layout(std140, binding = 2) uniform Post {
    vec4 texel; // One of the source's, in uv; then the pass's own two numbers.
    vec4 lens;  // The picture's slopes, and the two terms that turn a stored depth into metres.
} given;
