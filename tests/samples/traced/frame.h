/* What the traced programs share: a window without a display, matrices, shaders, a cube, and main(). */
#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/gl.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifndef FRAMES
#define FRAMES 5
#endif
enum { WIDTH = 320, HEIGHT = 240, SAVED_FRAME = 3 };

typedef struct { float m[16]; } Mat;
typedef struct { const char *name; void (*draw)(void); } Case;
#define CASE(name) {#name, name}

static int frame; /* from 1 */

static Mat identity(void) { return (Mat){{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}}; }
static Mat moved(float x, float y, float z) { return (Mat){{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1}}; }
static Mat scaled(float x, float y, float z) { return (Mat){{x, 0, 0, 0, 0, y, 0, 0, 0, 0, z, 0, 0, 0, 0, 1}}; }
static Mat about_x(float a) { return (Mat){{1, 0, 0, 0, 0, cosf(a), sinf(a), 0, 0, -sinf(a), cosf(a), 0, 0, 0, 0, 1}}; }
static Mat about_y(float a) { return (Mat){{cosf(a), 0, -sinf(a), 0, 0, 1, 0, 0, sinf(a), 0, cosf(a), 0, 0, 0, 0, 1}}; }

static Mat times(Mat a, Mat b) {
    Mat product = {{0}};
    for (int i = 0; i < 16; i++)
        for (int k = 0; k < 4; k++) product.m[i] += a.m[4 * k + i % 4] * b.m[i / 4 * 4 + k];
    return product;
}

static Mat transposed(Mat a) {
    Mat result;
    for (int i = 0; i < 16; i++) result.m[i] = a.m[i % 4 * 4 + i / 4];
    return result;
}

static Mat perspective(float degrees, float aspect, float n, float f) {
    float focal = 1 / tanf(degrees * M_PI / 360);
    return (Mat){{focal / aspect, 0, 0, 0, 0, focal, 0, 0, 0, 0, (f + n) / (n - f), -1, 0, 0, 2 * f * n / (n - f), 0}};
}

static Mat ortho(float l, float r, float b, float t, float n, float f) {
    return times(scaled(2 / (r - l), 2 / (t - b), 2 / (n - f)), moved(-(l + r) / 2, -(b + t) / 2, (n + f) / 2));
}

static Mat lens(void) { return perspective(50, (float)WIDTH / HEIGHT, 0.5, 40); }
static Mat camera(void) { return times(moved(0, 0, -8), times(about_x(0.4), about_y(0.5))); }
static Mat place(int i) { return times(moved(2.5 * (i - 1), 0, 0), about_y(0.3 * i + 0.1 * frame)); }

/* The twelve triangles of a cube of side 1, counter-clockwise from outside. */
static const float *cube(void) {
    static float vertices[36][3];
    static const int around[6][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, -1}, {1, 1}, {-1, 1}};
    for (int i = 0; i < 36; i++) {
        int axis = i / 12, side = i / 6 % 2 ? 1 : -1;
        vertices[i][axis] = 0.5 * side;
        vertices[i][(axis + 1) % 3] = 0.5 * around[i % 6][0] * side;
        vertices[i][(axis + 2) % 3] = 0.5 * around[i % 6][1];
    }
    return vertices[0];
}
enum { CUBE_BYTES = 36 * 3 * sizeof(float) };

static void attach(GLuint program, GLenum stage, const char *body) {
    const char *texts[] = {"#version 450\n", body};
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 2, texts, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
}

static const char *ORANGE = "out vec4 color; void main() { color = vec4(1, 0.5, 0, 1); }";

static GLuint use(const char *vertex, const char *fragment) {
    GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, vertex);
    attach(program, GL_FRAGMENT_SHADER, fragment);
    glLinkProgram(program);
    glUseProgram(program);
    return program;
}

#define SEND(program, name, matrix) glUniformMatrix4fv(glGetUniformLocation(program, name), 1, GL_FALSE, (matrix).m)

static GLuint new_buffer(GLenum target, size_t size, const void *data) {
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    if (size) glBufferData(target, size, data, GL_DYNAMIC_DRAW);
    return buffer;
}

static void new_array(size_t size, const void *positions) {
    GLuint array;
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    new_buffer(GL_ARRAY_BUFFER, size, positions);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 0, 0);
    glEnableVertexAttribArray(0);
}

static void clear(void) {
    glEnable(GL_DEPTH_TEST);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

/* For "PROGRAM CASE PIXELS": draws the case a few times, and writes one frame's RGBA bytes to the file PIXELS. */
static int run(char **arguments, const Case *cases, EGLint profile) {
    while (strcmp(cases->name, arguments[1])) cases++;
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    EGLint wanted[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RED_SIZE, 8, EGL_ALPHA_SIZE, 8, EGL_DEPTH_SIZE, 24, EGL_NONE};
    EGLint size[] = {EGL_WIDTH, WIDTH, EGL_HEIGHT, HEIGHT, EGL_NONE}, count;
    EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 5, EGL_CONTEXT_OPENGL_PROFILE_MASK, profile, EGL_NONE};
    EGLConfig config;
    eglInitialize(display, NULL, NULL);
    eglBindAPI(EGL_OPENGL_API);
    eglChooseConfig(display, wanted, &config, 1, &count);
    EGLSurface surface = eglCreatePbufferSurface(display, config, size);
    if (!eglMakeCurrent(display, surface, surface, eglCreateContext(display, config, NULL, version))) return 1;
    for (frame = 1; frame <= FRAMES; frame++) {
        cases->draw();
        if (frame == SAVED_FRAME) {
            static unsigned char pixels[WIDTH * HEIGHT * 4];
            FILE *file = fopen(arguments[2], "wb");
            glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
            glReadPixels(0, 0, WIDTH, HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
            fwrite(pixels, sizeof pixels, 1, file);
            fclose(file);
        }
        eglSwapBuffers(display, surface);
    }
    return glGetError() != GL_NO_ERROR;
}
