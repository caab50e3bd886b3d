/* A grid of triangles on GLUT, each a draw of its own. The argument is how many. */
#include <GL/glut.h>
#include <stdlib.h>

static int count;

static void display(void) {
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    gluPerspective(50, 1, 10, 200);
    glMatrixMode(GL_MODELVIEW);
    glLoadIdentity();
    gluLookAt(50, 50, 120, 50, 50, 0, 0, 1, 0);
    for (int i = 0; i < count; i++) {
        glPushMatrix();
        glTranslatef(i % 100, i / 100, 0);
        glBegin(GL_TRIANGLES);
        glVertex2f(0, 0);
        glVertex2f(0.9f, 0);
        glVertex2f(0, 0.9f);
        glEnd();
        glPopMatrix();
    }
    glutSwapBuffers();
    glutPostRedisplay();
}

int main(int argument_count, char **arguments) {
    count = atoi(arguments[1]);
    glutInit(&argument_count, arguments);
    glutInitDisplayMode(GLUT_DOUBLE | GLUT_DEPTH);
    glutInitWindowSize(600, 600);
    glutCreateWindow("many draws");
    glutDisplayFunc(display);
    glutMainLoop();
}
