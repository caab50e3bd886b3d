import kotlin.math.PI
import kotlin.math.tan

object MatrixHelper {
    fun perspectiveM(m: FloatArray, yFovInDegrees: Float, aspect: Float, n: Float, f: Float) {
        val angle = (yFovInDegrees * PI / 180.0).toFloat()
        val a = 1f / tan(angle / 2f)
        m.fill(0f)
        m[0] = a / aspect
        m[5] = a
        m[10] = -((f + n) / (f - n))
        m[11] = -1f
        m[14] = -((2f * f * n) / (f - n))
    }
}
