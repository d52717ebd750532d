// Hands each triangle on, with the axes that its normal map is measured along.
layout(triangles) in;
layout(triangle_strip, max_vertices = 3) out;

in DATA {
    vec3 Normal;
    vec3 crntPos;
    vec2 texCoord;
    mat4 projection;
    mat4 model;
} corners[];
in vec3 cornerColor[];

out vec3 crntPos;
out vec3 Normal;
out vec2 texCoord;
out mat3 TBN_out;
out vec3 vertexColor;

// The image's right and up on the triangle, in the world. A triangle with no image still gets two axes.
mat2x3 image_axes()
{
    mat2x3 sides = mat2x3(corners[1].crntPos - corners[0].crntPos, corners[2].crntPos - corners[0].crntPos);
    mat2 steps = mat2(corners[1].texCoord - corners[0].texCoord, corners[2].texCoord - corners[0].texCoord);
    mat2x3 axes = abs(determinant(steps)) > 1e-12 ? sides * inverse(steps) * mat2(1.0, 0.0, 0.0, -1.0) : sides;
    return mat2x3(normalize(axes[0]), normalize(axes[1]));
}

void main()
{
    mat2x3 axes = image_axes();
    for (int i = 0; i < 3; i++) {
        crntPos = corners[i].crntPos;
        Normal = corners[i].Normal;
        texCoord = corners[i].texCoord;
        vertexColor = cornerColor[i];
        TBN_out = mat3(axes[0], axes[1], normalize(Normal));
        gl_Position = corners[i].projection * vec4(crntPos, 1.0);
        EmitVertex();
    }
}
