/* Draws a cube, and uploads a megabyte of noise in each frame, so that its trace has FRAMES megabytes. */
#include "../../tests/samples/traced/frame.h"

static void uploading(void) {
    static unsigned noise[1 << 18];
    for (int i = 0; i < 1 << 18; i++) noise[i] = rand() * 2654435761u;
    if (frame == 1) {
        new_array(CUBE_BYTES, cube());
        new_buffer(GL_ARRAY_BUFFER, 0, NULL);
        GLuint program = use("layout(location = 0) in vec3 position; uniform mat4 projection, view;"
                             "void main() { gl_Position = projection * view * vec4(position, 1); }", ORANGE);
        SEND(program, "projection", lens());
        SEND(program, "view", camera());
    }
    glBufferData(GL_ARRAY_BUFFER, sizeof noise, noise, GL_STREAM_DRAW);
    clear();
    glDrawArrays(GL_TRIANGLES, 0, 36);
}

int main(int count, char **arguments) {
    return run(arguments, (Case[]){CASE(uploading)}, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT);
}
