import org.joml.Matrix4f;
import static org.lwjgl.opengl.GL33.*;

class Terrain {
    void render(int width, int height) {
        glViewport(0, 0, width, height);
        glEnable(GL_DEPTH_TEST);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        Matrix4f projection = new Matrix4f().perspective((float) Math.toRadians(60), (float) width / height, 0.1f, 90f);
        Matrix4f view = new Matrix4f().lookAt(2f, 3f, 7f, 0f, 0f, 0f, 0f, 1f, 0f);
        Matrix4f model = new Matrix4f().translate(1f, 0f, 0f);
        Matrix4f mvp = new Matrix4f(projection).mul(view).mul(model);
        glUseProgram(program);
        glUniformMatrix4fv(glGetUniformLocation(program, "mvp"), false, mvp.get(new float[16]));
        glDrawArrays(GL_TRIANGLES, 0, vertexCount);
    }
}
