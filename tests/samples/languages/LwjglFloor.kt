import org.joml.Matrix4f
import org.joml.Vector3f
import org.lwjgl.glfw.GLFW.*
import org.lwjgl.opengl.GL
import org.lwjgl.opengl.GL33.*
import org.lwjgl.system.MemoryStack
import org.lwjgl.system.MemoryUtil.NULL

const val WIDTH = 800
const val HEIGHT = 600

data class Camera(val eye: Vector3f, val fov: Float = 60f) { fun view() = Matrix4f().lookAt(eye, Vector3f(), Vector3f(0f, 1f, 0f)) }

enum class Stage(val kind: Int) { VERTEX(GL_VERTEX_SHADER), FRAGMENT(GL_FRAGMENT_SHADER) }

fun source(stage: Stage) = when (stage) {
    Stage.VERTEX -> """
        |#version 330 core
        |layout(location = 0) in vec3 corner;
        |uniform mat4 projection, view;
        |void main() { gl_Position = projection * view * vec4(corner, 1.0); }
        """.trimMargin()
    else -> "#version 330 core\nout vec4 color; void main() { color = vec4(1.0); }"
}

fun main() {
    if (!glfwInit()) throw IllegalStateException("no GLFW")
    glfwWindowHint(GLFW_RESIZABLE, GLFW_FALSE)
    val window = glfwCreateWindow(WIDTH, HEIGHT, "Floor", NULL, NULL)
    glfwMakeContextCurrent(window)
    GL.createCapabilities()
    glfwSetKeyCallback(window) { _, key, _, _, _ -> if (key == GLFW_KEY_ESCAPE) glfwSetWindowShouldClose(window, true) }

    val program = glCreateProgram()
    for (stage in Stage.values()) {
        val shader = glCreateShader(stage.kind)
        glShaderSource(shader, source(stage))
        glCompileShader(shader)
        glAttachShader(program, shader)
    }
    glLinkProgram(program)

    glBindVertexArray(glGenVertexArrays())
    glBindBuffer(GL_ARRAY_BUFFER, glGenBuffers())
    glBufferData(GL_ARRAY_BUFFER, floatArrayOf(-1f, 0f, 1f, 1f, 0f, 1f, 1f, 0f, -1f, -1f, 0f, -1f), GL_STATIC_DRAW)
    glVertexAttribPointer(0, 3, GL_FLOAT, false, 0, 0L)
    glEnableVertexAttribArray(0)

    val camera = Camera(eye = Vector3f(0f, 2f, 4f))
    val projection = Matrix4f().apply {
        perspective(Math.toRadians(camera.fov.toDouble()).toFloat(), WIDTH / HEIGHT.toFloat(), 0.1f, 100f)
    }
    while (!glfwWindowShouldClose(window)) {
        glClear(GL_COLOR_BUFFER_BIT)
        glUseProgram(program)
        MemoryStack.stackPush().use { stack ->
            for ((name, matrix) in listOf("projection" to projection, "view" to camera.view())) {
                glUniformMatrix4fv(glGetUniformLocation(program, name), false, matrix.get(stack.mallocFloat(16)))
            }
        }
        glDrawArrays(GL_TRIANGLE_FAN, 0, 4)
        glfwSwapBuffers(window)
        glfwPollEvents()
    }
}
