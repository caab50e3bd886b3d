package com.example.cubes;

import android.app.Activity;
import android.opengl.GLSurfaceView;
import android.opengl.GLU;
import android.os.Bundle;
import android.os.SystemClock;
import java.nio.*;
import javax.microedition.khronos.egl.EGLConfig;
import javax.microedition.khronos.opengles.GL10;

public class Gl10Cubes extends Activity {
    private GLSurfaceView view;

    @Override
    protected void onCreate(Bundle state) {
        super.onCreate(state);
        view = new GLSurfaceView(this);
        view.setRenderer(new CubeRenderer());
        this.setContentView(view);
    }

    @Override
    protected void onResume() {
        super.onResume();
        view.onResume();
    }

    private class CubeRenderer implements GLSurfaceView.Renderer {
        private final Cube cube = new Cube();

        public void onSurfaceCreated(GL10 gl, EGLConfig config) {
            gl.glClearColor(0, 0, 0.2f, 1);
            gl.glClearDepthf(1);
            gl.glEnable(GL10.GL_DEPTH_TEST);
            gl.glHint(GL10.GL_PERSPECTIVE_CORRECTION_HINT, GL10.GL_NICEST);
            gl.glShadeModel(GL10.GL_SMOOTH);
            gl.glDisable(GL10.GL_DITHER);
        }

        public void onSurfaceChanged(GL10 gl, int width, int height) {
            if (height == 0) height = 1;
            gl.glViewport(0, 0, width, height);
            gl.glMatrixMode(GL10.GL_PROJECTION);
            gl.glLoadIdentity();
            GLU.gluPerspective(gl, 45, (float) width / height, 1, 50);
            gl.glMatrixMode(GL10.GL_MODELVIEW);
        }

        public void onDrawFrame(GL10 gl) {
            gl.glClear(GL10.GL_COLOR_BUFFER_BIT | GL10.GL_DEPTH_BUFFER_BIT);
            gl.glLoadIdentity();
            GLU.gluLookAt(gl, 0, 4, 14, 0, 0, 0, 0, 1, 0);
            for (int i = -1; i <= 1; i++) {
                gl.glPushMatrix();
                gl.glTranslatef(0, 3 * i, 0);
                gl.glRotatef(30 + 0.09f * (SystemClock.uptimeMillis() % 4000L), 0, 1, 0);
                cube.draw(gl);
                gl.glPopMatrix();
            }
        }
    }
}

class Cube {
    private final IntBuffer corners;
    private final ByteBuffer indices;

    Cube() {
        int one = 0x10000;
        int points[] = {
            -one, -one, -one, one, -one, -one, one, one, -one, -one, one, -one,
            -one, -one, one, one, -one, one, one, one, one, -one, one, one,
        };
        byte order[] = {
            0, 4, 5, 0, 5, 1, 1, 5, 6, 1, 6, 2, 2, 6, 7, 2, 7, 3, 3, 7, 4, 3, 4, 0, 4, 7, 6, 4, 6, 5, 3, 0, 1, 3, 1, 2
        };
        corners = ByteBuffer.allocateDirect(points.length * 4).order(ByteOrder.nativeOrder()).asIntBuffer();
        corners.put(points).position(0);
        indices = ByteBuffer.allocateDirect(order.length);
        indices.put(order).position(0);
    }

    void draw(GL10 gl) {
        gl.glEnableClientState(GL10.GL_VERTEX_ARRAY);
        gl.glColor4f(1, 0.5f, 0, 1);
        gl.glVertexPointer(3, GL10.GL_FIXED, 0, corners);
        gl.glDrawElements(GL10.GL_TRIANGLES, 36, GL10.GL_UNSIGNED_BYTE, indices);
    }
}
