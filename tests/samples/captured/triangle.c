/* A triangle on GLUT. Its first argument says how it behaves. It prints its arguments, and writes its id to "pid". */
#include <GL/glut.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *mode = "";
static int frame;

static int is(const char *name) { return strcmp(mode, name) == 0; }

static void tick(int unused) { glutPostRedisplay(); }

/* As the recorder's own handler does when it interrupts an allocation. */
static void hang(int unused) {
    for (;;) pause();
}

static void display(void) {
    frame++;
    if (is("crash") || (is("crash-later") && frame == 2)) raise(SIGSEGV);
    if (is("two-frames") && frame == 3) exit(0);
    if (!is("no-calls")) {
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        glEnable(GL_DEPTH_TEST);
        glDepthFunc(is("greater") ? GL_GREATER : GL_LESS);
        glMatrixMode(GL_PROJECTION);
        glLoadIdentity();
        if (!is("no-projection")) gluPerspective(50, 4.0 / 3, 1, 100);
        glMatrixMode(GL_MODELVIEW);
        glLoadIdentity();
        if (is("no-pop")) glPushMatrix(), glPushMatrix(), glPopMatrix();
        glTranslatef(0, 0, -3 - frame / 100.0f);
    }
    if (!is("no-calls") && !is("no-draws")) {
        glBegin(GL_TRIANGLES);
        glVertex2f(-1, -1);
        glVertex2f(1, -1);
        glVertex2f(0, 1);
        glEnd();
    }
    if (is("flush")) glFlush();
    else if (!is("no-swap")) glutSwapBuffers();
    while (is("spin")) {}
    if (!is("once")) glutTimerFunc(10, tick, 0);
}

int main(int count, char **arguments) {
    FILE *file = fopen("pid", "w");
    fprintf(file, "%d\n", getpid());
    fclose(file);
    for (int i = 1; i < count; i++) printf("{%s}\n", arguments[i]);
    fflush(stdout);
    if (count > 1) mode = arguments[1];
    count = 1;
    glutInit(&count, arguments);
    glutInitDisplayMode(GLUT_DOUBLE | GLUT_DEPTH);
    glutInitWindowSize(320, 240);
    glutCreateWindow("triangle");
    if (is("own-signal")) signal(SIGUSR1, SIG_IGN);
    if (is("hang-once") && mkdir("hung", 0700) == 0) signal(SIGUSR1, hang);
    if (is("slow-start"))
        for (int i = 0; i < 150; i++) usleep(10000);
    glutDisplayFunc(display);
    glutMainLoop();
}
