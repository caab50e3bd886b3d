/* Frames without shaders. */
#include "frame.h"
#include <GL/glu.h>

static void start(double near) {
    clear();
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    gluPerspective(50, (double)WIDTH / HEIGHT, near, 40); /* near_zero */
    glMatrixMode(GL_MODELVIEW);
    glLoadIdentity();
    gluLookAt(3, 4, 7, 0, 0, 0, 0, 1, 0);
    glEnableClientState(GL_VERTEX_ARRAY);
    glVertexPointer(3, GL_FLOAT, 0, cube());
}

static void client_arrays(void) {
    unsigned char indices[36];
    for (int i = 0; i < 36; i++) indices[i] = i;
    start(0.5);
    glDrawArrays(GL_TRIANGLES, 0, 36);
    glPushClientAttrib(GL_CLIENT_VERTEX_ARRAY_BIT);
    glDisableClientState(GL_VERTEX_ARRAY);
    glPopClientAttrib();
    glMultMatrixf(place(0).m);
    glMultiDrawElements(GL_TRIANGLES, (GLsizei[]){18, 18}, GL_UNSIGNED_BYTE, (const void *[]){indices, indices + 18}, 2);
}

static void display_lists(void) {
    static GLuint first;
    start(0.5);
    if (frame == 1) {
        first = glGenLists(2);
        glNewList(first, GL_COMPILE);
        glBegin(GL_TRIANGLES);
        for (int i = 0; i < 36; i++) glVertex3fv(cube() + 3 * i);
        glEnd();
        glEndList();
        glNewList(first + 1, GL_COMPILE);
        glTranslatef(-2, 0, 0);
        glEndList();
    }
    glEnable(GL_LIGHTING);
    glMaterialfv(GL_FRONT, GL_AMBIENT_AND_DIFFUSE, (float[]){1, 0, 0, 1});
    glRotatef(10 * frame, 0, 1, 0);
    glListBase(first);
    glCallLists(3, GL_UNSIGNED_BYTE, (unsigned char[]){0, 1, 0});
}

static void near_zero(void) {
    start(0);
    glDrawArrays(GL_TRIANGLES, 0, 36);
}

static void cube_through(const float *projection) {
    clear();
    glMatrixMode(GL_PROJECTION);
    glLoadMatrixf(projection);
    glMatrixMode(GL_MODELVIEW);
    glLoadIdentity();
    glRotatef(40, 1, 1, 0);
    glEnableClientState(GL_VERTEX_ARRAY);
    glVertexPointer(3, GL_FLOAT, 0, cube());
    glDrawArrays(GL_TRIANGLES, 0, 36);
}

static void simple_perspective(void) { cube_through((float[]){-0.75, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0.5, 0.25, 0, 0, 0, 1}); }

static void transposed_box(void) { cube_through((float[]){0.75, 0, 0, 0, 0, 1, 0, 0, 0, 0, -0.2, -0.6, 0, 0, 0, 1}); }

static void past_the_end(void) {
    static GLuint buffer;
    start(0.5);
    if (!buffer) buffer = new_buffer(GL_ARRAY_BUFFER, CUBE_BYTES, cube());
    glVertexPointer(3, GL_FLOAT, 0, 0);
    glDrawArrays(GL_TRIANGLES, 0, 72);
    glMultMatrixf(place(0).m);
    glDrawArrays(GL_TRIANGLES, 0, 72);
}

static void mixed_winding(void) {
    start(0.5);
    glVertexPointer(2, GL_FLOAT, 0, (float[]){0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 1, 1});
    glDrawArrays(GL_TRIANGLES, 0, 6);
}

static const Case CASES[] = {
    CASE(client_arrays),
    CASE(display_lists),
    CASE(near_zero),
    CASE(simple_perspective),
    CASE(transposed_box),
    CASE(past_the_end),
    CASE(mixed_winding),
};

int main(int count, char **arguments) { return run(arguments, CASES, EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT); }
