package com.example.lesson;

import static android.opengl.GLES20.*;
import static android.opengl.Matrix.*;

import android.content.Context;
import android.opengl.GLSurfaceView.Renderer;
import com.example.lesson.util.Shaders;
import java.nio.*;
import javax.microedition.khronos.egl.EGLConfig;
import javax.microedition.khronos.opengles.GL10;

public class PyramidRenderer implements Renderer {
    private static final float[] FAN = {0, 1, 0, -1, -1, 1, 1, -1, 1, 1, -1, -1, -1, -1, -1, -1, -1, 1};
    private final Context context;
    private final float[] matrices = new float[48];
    private int program;

    PyramidRenderer(Context context) {
        this.context = context;
    }

    @Override
    public void onSurfaceCreated(GL10 unused, EGLConfig config) {
        program = Shaders.link(
                Shaders.read(context, R.raw.pyramid_vertex), "void main() { gl_FragColor = vec4(1.0); }");
        int[] names = new int[2];
        glGenBuffers(1, names, 1);
        glBindBuffer(GL_ARRAY_BUFFER, names[1]);
        glBufferData(GL_ARRAY_BUFFER, FAN.length * 4, FloatBuffer.wrap(FAN), GL_STATIC_DRAW);
        glEnable(GL_DEPTH_TEST);
    }

    @Override
    public void onSurfaceChanged(GL10 unused, int width, int height) {
        glViewport(0, 0, width, height);
        perspectiveM(matrices, 0, 50, (float) width / height, 1, 20);
        setLookAtM(matrices, 16, 2, 2, 6, 0, 0, 0, 0, 1, 0);
        multiplyMM(matrices, 32, matrices, 0, matrices, 16);
    }

    @Override
    public void onDrawFrame(GL10 unused) {
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        glUseProgram(program);
        int position = glGetAttribLocation(program, "a_Position");
        glVertexAttribPointer(position, 3, GL_FLOAT, false, 0, 0);
        glEnableVertexAttribArray(position);
        glUniformMatrix4fv(glGetUniformLocation(program, "u_Matrix"), 1, false, matrices, 32);
        glDrawArrays(GL_TRIANGLE_FAN, 0, FAN.length / 3);
    }
}
