package com.example.cube

import android.content.Context
import android.opengl.GLES20
import android.opengl.GLSurfaceView
import android.opengl.Matrix
import android.os.Bundle
import android.os.SystemClock
import android.util.Log
import androidx.appcompat.app.AppCompatActivity
import java.nio.ByteBuffer
import java.nio.ByteOrder
import java.nio.FloatBuffer
import javax.microedition.khronos.egl.EGLConfig
import javax.microedition.khronos.opengles.GL10

private const val COORDS_PER_VERTEX = 3

class MainActivity : AppCompatActivity() {
    private lateinit var view: GLSurfaceView

    override fun onCreate(savedInstanceState: Bundle?) {
        super.onCreate(savedInstanceState)
        view = CubeView(this)
        setContentView(view)
    }
}

class CubeView(context: Context) : GLSurfaceView(context) {
    private val renderer: CubeRenderer

    init {
        setEGLContextClientVersion(2)
        renderer = CubeRenderer(context)
        setRenderer(renderer)
        renderMode = GLSurfaceView.RENDERMODE_WHEN_DIRTY
    }
}

class CubeRenderer(private val context: Context, private val distance: Float = 6f) : GLSurfaceView.Renderer {
    private val projection = FloatArray(16)
    private val view = FloatArray(16)
    private val model = FloatArray(16)
    private val viewProjection = FloatArray(16)
    private val mvp = FloatArray(16)
    private var cube: Cube? = null

    @Volatile
    var angle: Float = 30f

    override fun onSurfaceCreated(unused: GL10?, config: EGLConfig?) {
        GLES20.glClearColor(0f, 0f, 0f, 1f)
        GLES20.glEnable(GLES20.GL_DEPTH_TEST)
        cube = Cube(half = 0.8f)
    }

    override fun onSurfaceChanged(unused: GL10?, width: Int, height: Int) {
        GLES20.glViewport(0, 0, width, height)
        val ratio = width.toFloat() / height
        Matrix.perspectiveM(projection, 0, FOV, ratio, 1f, 50f)
        Log.d(TAG, "size $width x ${height}")
    }

    override fun onDrawFrame(unused: GL10?) {
        GLES20.glClear(GLES20.GL_COLOR_BUFFER_BIT or GLES20.GL_DEPTH_BUFFER_BIT)
        val time = SystemClock.uptimeMillis() % 4000L
        Matrix.setLookAtM(view, 0, 0f, 2f, distance, 0f, 0f, 0f, 0f, 1f, 0f)
        Matrix.setIdentityM(model, 0)
        Matrix.rotateM(model, 0, angle + 0.09f * time.toInt(), 0f, 1f, 0f)
        Matrix.multiplyMM(viewProjection, 0, projection, 0, view, 0)
        Matrix.multiplyMM(mvp, 0, viewProjection, 0, model, 0)
        cube?.draw(mvp)
    }

    companion object {
        private const val TAG = "CubeRenderer"
        const val FOV = 45f
    }
}

fun FloatArray.toBuffer(): FloatBuffer = ByteBuffer.allocateDirect(size * Float.SIZE_BYTES).run {
    order(ByteOrder.nativeOrder())
    asFloatBuffer().apply {
        put(this@toBuffer)
        position(0)
    }
}

object Shaders {
    val VERTEX = """
        uniform mat4 uMvp;
        attribute vec4 aPosition;
        void main() {
            gl_Position = uMvp * aPosition;
        }
    """.trimIndent()
    const val FRAGMENT = "precision mediump float;" +
        "void main() { gl_FragColor = vec4(1.0); }"

    fun compile(type: Int, code: String): Int = GLES20.glCreateShader(type).also { shader ->
        GLES20.glShaderSource(shader, code)
        GLES20.glCompileShader(shader)
        val status = IntArray(1)
        GLES20.glGetShaderiv(shader, GLES20.GL_COMPILE_STATUS, status, 0)
        check(status[0] != 0) { GLES20.glGetShaderInfoLog(shader) }
    }
}

class Cube(half: Float = 1f) {
    private val corners = Array(8) { i -> FloatArray(3) { axis -> if (i shr axis and 1 == 1) half else -half } }
    private val faces = listOf(
        intArrayOf(4, 5, 7, 6), intArrayOf(1, 0, 2, 3), intArrayOf(5, 1, 3, 7),
        intArrayOf(0, 4, 6, 2), intArrayOf(6, 7, 3, 2), intArrayOf(0, 1, 5, 4),
    )
    private val vertices by lazy {
        val numbers = mutableListOf<Float>()
        for (face in faces) {
            for (corner in intArrayOf(0, 1, 2, 0, 2, 3)) corners[face[corner]].forEach { numbers += it }
        }
        numbers.toFloatArray().toBuffer()
    }
    private val vertexCount get() = faces.size * 6
    private val program = GLES20.glCreateProgram().also {
        GLES20.glAttachShader(it, Shaders.compile(GLES20.GL_VERTEX_SHADER, Shaders.VERTEX))
        GLES20.glAttachShader(it, Shaders.compile(GLES20.GL_FRAGMENT_SHADER, Shaders.FRAGMENT))
        GLES20.glLinkProgram(it)
    }

    fun draw(mvp: FloatArray) {
        GLES20.glUseProgram(program)
        GLES20.glGetAttribLocation(program, "aPosition").let {
            GLES20.glEnableVertexAttribArray(it)
            GLES20.glVertexAttribPointer(it, COORDS_PER_VERTEX, GLES20.GL_FLOAT, false, 0, vertices)
        }
        GLES20.glUniformMatrix4fv(GLES20.glGetUniformLocation(program, "uMvp"), 1, false, mvp, 0)
        GLES20.glDrawArrays(GLES20.GL_TRIANGLES, 0, vertexCount)
    }
}
