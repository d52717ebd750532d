// The colour of every pixel of a mesh that names no pipeline. Saving this file shows the change in a running game.
// The version line and the config's shader-constants are put in front of it.
in vec3 crntPos;
in vec3 Normal;
in vec2 texCoord;
in mat3 TBN_out;
#ifdef VERTEX_COLORS
in vec3 vertexColor;
#else
const vec3 vertexColor = vec3(1.0);
#endif

out vec4 pixel;

uniform vec4 meshColor;
uniform bool useTexture, useNormalMap;
uniform sampler2D tex0, tex1, normal0; // The colour, specular and normal maps.

uniform vec3 viewPos, sunDirection, sunColor, ambientColor;
uniform struct Lamp {
    vec3 lightPos;
    vec4 lightColor;
    float linear, quadratic;
} lights[MAX_LIGHTS];

void main()
{
    vec4 meshColor = meshColor * vec4(vertexColor, 1.0);
    vec4 baseColor = useTexture ? texture(tex0, texCoord) : meshColor;
    baseColor.rgb *= useTexture ? meshColor.rgb : vec3(1.0);

    vec3 facing = normalize(useNormalMap ? TBN_out * (2.0 * texture(normal0, texCoord).xyz - 1.0) : Normal);
    vec3 to_eye = normalize(viewPos - crntPos);
    vec3 matte = ambientColor + 0.7 * sunColor * max(dot(facing, sunDirection), 0.0);
    vec3 gloss = vec3(0.0);
    for (int i = 0; i < MAX_LIGHTS; i++) {
        vec3 way = lights[i].lightPos - crntPos;
        float range = max(length(way), 1e-6);
        vec3 arriving = lights[i].lightColor.rgb / (1.0 + range * (lights[i].linear + range * lights[i].quadratic));
        matte += arriving * (0.2 + max(dot(facing, way / range), 0.0));
        gloss += arriving * pow(max(dot(facing, normalize(way / range + to_eye)), 1e-6), 16.0);
    }
    pixel = vec4(baseColor.rgb * matte + gloss * texture(tex1, texCoord).r, meshColor.a);
}
