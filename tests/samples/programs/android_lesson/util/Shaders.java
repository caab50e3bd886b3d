package com.example.lesson.util;

import android.content.Context;
import android.opengl.GLES20;
import android.util.Log;
import java.io.*;

public final class Shaders {
    private static final String TAG = Shaders.class.getSimpleName();

    public static String read(Context context, int resource) {
        StringBuilder body = new StringBuilder();
        try {
            InputStream stream = context.getResources().openRawResource(resource);
            BufferedReader reader = new BufferedReader(new InputStreamReader(stream));
            String line;
            while ((line = reader.readLine()) != null) {
                body.append(line).append('\n');
            }
        } catch (IOException error) {
            throw new RuntimeException(error);
        }
        return body.toString();
    }

    public static int link(String vertex, String fragment) {
        int program = GLES20.glCreateProgram();
        GLES20.glAttachShader(program, compile(GLES20.GL_VERTEX_SHADER, vertex));
        GLES20.glAttachShader(program, compile(GLES20.GL_FRAGMENT_SHADER, fragment));
        GLES20.glLinkProgram(program);
        return program;
    }

    private static int compile(int kind, String source) {
        int shader = GLES20.glCreateShader(kind);
        GLES20.glShaderSource(shader, source);
        GLES20.glCompileShader(shader);
        final int[] status = new int[1];
        GLES20.glGetShaderiv(shader, GLES20.GL_COMPILE_STATUS, status, 0);
        if (status[0] == 0) {
            Log.e(TAG, GLES20.glGetShaderInfoLog(shader));
            return 0;
        }
        return shader;
    }
}
