public class CubeRenderer implements GLSurfaceView.Renderer {
    private final float[] model = new float[16], view = new float[16], projection = new float[16];
    private final float[] viewProjection = new float[16], mvp = new float[16];
    private Cube cube;

    public void onSurfaceChanged(GL10 unused, int width, int height) {
        GLES20.glViewport(0, 0, width, height);
        Matrix.perspectiveM(projection, 0, 45f, (float) width / height, 1f, 20f);
    }

    public void onDrawFrame(GL10 unused) {
        GLES20.glClear(GLES20.GL_COLOR_BUFFER_BIT | GLES20.GL_DEPTH_BUFFER_BIT);
        Matrix.setLookAtM(view, 0, 0, 0, 5, 0, 0, 0, 0, 1, 0);
        Matrix.setIdentityM(model, 0);
        Matrix.translateM(model, 0, 0f, 0.5f, 0f);
        Matrix.multiplyMM(viewProjection, 0, projection, 0, view, 0);
        Matrix.multiplyMM(mvp, 0, viewProjection, 0, model, 0);
        cube.draw(mvp);
    }
}
