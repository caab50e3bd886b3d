import org.joml.*;
import org.lwjgl.*;
import org.lwjgl.glfw.*;
import org.lwjgl.opengl.*;
import org.lwjgl.system.*;

import java.lang.Math;
import java.nio.*;
import java.util.*;

import static org.lwjgl.glfw.Callbacks.*;
import static org.lwjgl.glfw.GLFW.*;
import static org.lwjgl.opengl.GL33.*;
import static org.lwjgl.system.MemoryStack.*;
import static org.lwjgl.system.MemoryUtil.*;

public class LwjglCubes {
    private static final String VERTEX = """
        #version 330 core
        layout (location = 0) in vec3 position;
        uniform mat4 projection, view, model;
        void main() { gl_Position = projection * view * model * vec4(position, 1.0); }
        """;
    private static final String FRAGMENT = """
        #version 330 core
        uniform vec3 tint;
        out vec4 color;
        void main() { color = vec4(tint, 1.0); }
        """;

    private final Map<String, Integer> uniforms = new HashMap<>();
    private final Vector3f eye = new Vector3f(0, 3, 9);
    private long window;
    private int width = 800, height = 600, program;

    public static void main(String[] args) {
        System.out.println("LWJGL " + Version.getVersion());
        new LwjglCubes().run();
    }

    void run() {
        try {
            open();
            loop();
            glfwFreeCallbacks(window);
        } finally {
            glfwTerminate();
            glfwSetErrorCallback(null).free();
        }
    }

    private void open() {
        GLFWErrorCallback.createPrint(System.err).set();
        if (!glfwInit()) throw new IllegalStateException("No GLFW");
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        window = glfwCreateWindow(width, height, "Cubes", NULL, NULL);
        if (window == NULL) throw new RuntimeException("No window");
        glfwSetKeyCallback(window, (w, key, code, action, mods) -> glfwSetWindowShouldClose(w, true));
        glfwSetFramebufferSizeCallback(window, (w, newWidth, newHeight) -> {
            width = newWidth;
            height = newHeight;
            glViewport(0, 0, width, height);
        });
        try (MemoryStack stack = stackPush()) {
            IntBuffer w = stack.mallocInt(1), h = stack.mallocInt(1);
            glfwGetWindowSize(window, w, h);
            GLFWVidMode mode = glfwGetVideoMode(glfwGetPrimaryMonitor());
            glfwSetWindowPos(window, (mode.width() - w.get(0)) / 2, (mode.height() - h.get(0)) / 2);
        }
        glfwMakeContextCurrent(window);
        GL.createCapabilities();
    }

    private void attach(int kind, String source) {
        int shader = glCreateShader(kind);
        glShaderSource(shader, source);
        glCompileShader(shader);
        if (glGetShaderi(shader, GL_COMPILE_STATUS) == GL_FALSE) throw new RuntimeException(glGetShaderInfoLog(shader));
        glAttachShader(program, shader);
    }

    private void upload(String name, Matrix4f matrix) {
        int location = uniforms.computeIfAbsent(name, key -> glGetUniformLocation(program, key));
        try (MemoryStack stack = stackPush()) {
            glUniformMatrix4fv(location, false, matrix.get(stack.mallocFloat(16)));
        }
    }

    private void loop() {
        program = glCreateProgram();
        attach(GL_VERTEX_SHADER, VERTEX);
        attach(GL_FRAGMENT_SHADER, FRAGMENT);
        glLinkProgram(program);

        FloatBuffer corners = memAllocFloat(24);
        for (int i = 0; i < 8; i++) corners.put((i & 1) - 0.5f).put((i >> 1 & 1) - 0.5f).put((i >> 2) - 0.5f);
        corners.flip();
        int[] indices = {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4, 2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5};
        glBindVertexArray(glGenVertexArrays());
        glBindBuffer(GL_ARRAY_BUFFER, glGenBuffers());
        glBufferData(GL_ARRAY_BUFFER, corners, GL_STATIC_DRAW);
        memFree(corners);
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, glGenBuffers());
        glBufferData(GL_ELEMENT_ARRAY_BUFFER, indices, GL_STATIC_DRAW);
        glVertexAttribPointer(0, 3, GL_FLOAT, false, 3 * Float.BYTES, 0L);
        glEnableVertexAttribArray(0);
        glEnable(GL_DEPTH_TEST);

        while (!glfwWindowShouldClose(window)) {
            if (glfwGetKey(window, GLFW_KEY_W) == GLFW_PRESS) eye.z -= 0.1f;
            glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
            glUseProgram(program);
            upload("projection", new Matrix4f().perspective((float) Math.toRadians(45), (float) width / height, 0.5f, 50));
            upload("view", new Matrix4f().lookAt(eye, new Vector3f(), new Vector3f(0, 1, 0)));
            for (float x : new float[] {-2, 0, 2}) {
                upload("model", new Matrix4f().translate(x, 0, 0).rotateY((float) glfwGetTime() + 0.5f));
                glUniform3fv(glGetUniformLocation(program, "tint"), new float[] {1, 0.5f + x / 5, 0});
                glDrawElements(GL_TRIANGLES, indices.length, GL_UNSIGNED_INT, 0);
            }
            glfwSwapBuffers(window);
            glfwPollEvents();
        }
    }
}
